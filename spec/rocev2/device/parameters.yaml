parameters:
  - {name: max_qp_init_rd_atom, summary: The number of reads and atomics that a QP can have outstanding as a requester., default: 1, min: 1, max: 255}
  - {name: max_qp_rd_atom, summary: The number of reads and atomics that a QP can serve at once as a responder., default: 1, min: 1, max: 255}
  - {name: min_timeout, summary: "The smallest value of the QP's timeout attribute, apart from 0, that the timer can follow.", default: 1, min: 1, max: 16}
  - {name: window, summary: The number of packets that a new QP is sure to send before any is acknowledged., default: 8, min: 1}
  - name: atomic_target_order
    summary: The byte order of the number in memory that an atomic works on.
    default: little
    choices: [little, big]
  - name: atomic_result_order
    summary: The byte order in which a requester stores the value that its atomic returned.
    default: little
    choices: [little, big]
