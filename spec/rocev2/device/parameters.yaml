parameters:
  - {name: max_qp_init_rd_atom, summary: Most reads and atomics that a QP can have outstanding as a requester., default: 1, min: 1, max: 255}
  - {name: max_qp_rd_atom, summary: Most reads and atomics that a QP takes at once as a responder., default: 1, min: 1, max: 255}
  - {name: min_timeout, summary: "Smallest timeout attribute, apart from 0, that the timer honours.", default: 1, min: 1, max: 16}
  - {name: window, summary: "Packets that a new QP sends, at least, before any is acknowledged.", default: 8, min: 1}
  - name: atomic_target_order
    summary: The byte order of the number in memory that an atomic works on.
    default: little
    choices: [little, big]
  - name: atomic_result_order
    summary: The byte order in which a requester stores what its atomic found.
    default: little
    choices: [little, big]
