parameters:
  - {name: max_mpr, section: "6.1", summary: "Largest MPR in either role, in units of 128 packets.", default: 1, min: 1, max: 255}
  - name: mpr_resolution
    section: "6.1"
    summary: The granularity of an MPR, as mrc.h reports it. The suite asks only for multiples, and max_mpr has to be one.
    default: 1
    min: 1
    max: 255
  - {name: max_wimm, section: "6.1", summary: "Most WriteIMMs in flight that a QP can track.", default: 1, min: 0, max: 65535}
  - {name: min_timeout, section: "7.4.1", summary: "Smallest timeout attribute that the timer honours.", default: 0, min: 0, max: 12}
  - name: sack_threshold
    section: "7.5.2"
    summary: Bytes that must be exceeded before a SACK is sent unasked, unless the setting of this name changes it.
    default: 16384
    min: 0
    max: 16777215
  - name: initial_window
    section: "8.3.1"
    summary: Bytes that a new QP without a CC profile sends, at least, before any feedback.
    default: 4096
    min: 1
  - name: loss_detection_packets
    section: "7.4.5"
    summary: Most later packets that must be reported before a missing one is taken for lost.
    default: 64
    min: 1
    max: 1024
    slack: true
  - name: loss_detection_ns
    section: "7.4.5"
    summary: Longest time, beyond three round trips, for which a packet must be missing before it is taken for lost.
    default: 50000
    min: 0
    max: 1000000
    slack: true
  - {name: max_evs, section: "9.3.1", summary: "Most EVs in one profile.", default: 8, min: 2}
  - name: ev_count_align
    section: "9.4.2"
    summary: The number of EVs in a profile has to be a multiple of this. The suite fills a list up with EVs that it denies.
    default: 1
    min: 1
    max: 256
  - name: contiguous_evs
    section: "9.4.2"
    summary: The values of an explicit profile have to follow one another (MRC_CTL_OPT_CAP_EV_EXPLICIT_RANGE).
    default: false
  - {name: auto_evs, section: "9.4.1", summary: "Most EVs on each port of a QP without an EV profile.", default: 256, min: 2, max: 65536}
  - name: ev_skip_ns
    section: "9.3.1"
    summary: Longest time for which an EV stays in SKIP, besides two rounds through the profile.
    default: 100000
    min: 0
    max: 10000000
    slack: true
  - name: bad_path_losses
    section: "9.3.1"
    summary: Most packets in a row that are lost on an EV before it is assumed bad.
    default: 8
    min: 1
    max: 64
    slack: true
  - name: ev_probe_interval_ns
    section: "9.3.1"
    summary: Longest time between probes of an EV that is assumed bad, while its QP is sending.
    default: 1000000
    min: 1
    max: 1000000000
    slack: true
  - name: base_rtt_ns
    section: "8.2"
    summary: >-
      The round trip of an empty path that the congestion control of a device without CC profiles is set up for,
      or 0 if it learns that by itself.
    default: 0
    min: 0
    max: 400000
  - name: control_pkey
    section: "7.5.5.3"
    summary: The P_Key that is provisioned for SACKs, NACKs, probes and endpoint packets, or -1 if the device takes the QP's.
    default: -1
    min: -1
    max: 0xFFFF

  # What the settings of these names are after a reset. A card on which they are fixed declares them here.
  - {name: default_udp_port, section: "7.5.5.2", summary: "UDP destination port, or 0 for that of the interpretation default-udp-port.", default: 0, min: 0, max: 65535}
  - {name: default_dscp_no_trim, section: "7.5.5.1", summary: "DSCP_NO_TRIM.", default: 8, min: 0, max: 63}
  - {name: default_dscp_trimmable, section: "7.5.5.1", summary: "DSCP_TRIMMABLE.", default: 10, min: 0, max: 63}
  - {name: default_dscp_trimmable_retx, section: "7.5.5.1", summary: "DSCP_TRIMMABLE_RETX.", default: 12, min: 0, max: 63}
  - {name: default_dscp_trimmed, section: "7.5.5.1", summary: "DSCP_TRIMMED.", default: 44, min: 0, max: 63}
  - {name: default_dscp_trimmed_last_hop, section: "7.5.5.1", summary: "DSCP_TRIMMED_LASTHOP.", default: 45, min: 0, max: 63}
  - {name: default_dscp_control, section: "7.5.5.1", summary: "DSCP_CONTROL.", default: 46, min: 0, max: 63}
