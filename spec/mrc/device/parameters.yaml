parameters:
  - {name: max_mpr, section: "6.1", summary: "The largest maximum PSN range (MPR) in either role, in units of 128 packets.", default: 1, min: 1, max: 255}
  - name: mpr_resolution
    section: "6.1"
    summary: >-
      The granularity of an MPR, as mrc.h reports it. The suite asks only for multiples of it, and max_mpr must be a
      multiple.
    default: 1
    min: 1
    max: 255
  - {name: max_wimm, section: "6.1", summary: The number of writes with immediate (WriteIMMs) in flight that a QP can track., default: 1, min: 0, max: 65535}
  - {name: min_timeout, section: "7.4.1", summary: The smallest value of the QP's timeout attribute that the timer can follow., default: 0, min: 0, max: 12}
  - name: sack_threshold
    section: "7.5.2"
    summary: >-
      The responder sends a SACK without being asked once it has received more than this many bytes. The setting of the
      same name overrides this.
    default: 16384
    min: 0
    max: 16777215
  - name: initial_window
    section: "8.3.1"
    summary: The number of bytes that a new QP without a CC profile is sure to send before it gets any feedback.
    default: 4096
    min: 1
  - name: loss_detection_packets
    section: "7.4.5"
    summary: The device treats a missing packet as lost once SACKs have reported at most this many later packets.
    default: 64
    min: 1
    max: 1024
    slack: true
  - name: loss_detection_ns
    section: "7.4.5"
    summary: >-
      The longest time that the device waits, in addition to three round trips, before it treats a missing packet as
      lost.
    default: 50000
    min: 0
    max: 1000000
    slack: true
  - {name: max_evs, section: "9.3.1", summary: The largest number of entropy values (EVs) in one EV profile., default: 8, min: 2}
  - name: ev_count_align
    section: "9.4.2"
    summary: >-
      The number of EVs in a profile must be a multiple of this. The suite pads a shorter list with EVs that it then
      denies.
    default: 1
    min: 1
    max: 256
  - name: contiguous_evs
    section: "9.4.2"
    summary: Whether the values in an explicit EV profile must be consecutive (MRC_CTL_OPT_CAP_EV_EXPLICIT_RANGE).
    default: false
  - {name: auto_evs, section: "9.4.1", summary: The largest number of EVs that a QP without an EV profile uses on each port., default: 256, min: 2, max: 65536}
  - name: ev_skip_ns
    section: "9.3.1"
    summary: >-
      The longest time for which an EV stays in the state SKIP. Two rounds through all EVs of the profile are allowed in
      addition.
    default: 100000
    min: 0
    max: 10000000
    slack: true
  - name: bad_path_losses
    section: "9.3.1"
    summary: The device assumes that an EV is bad after at most this many packets in a row were lost on it.
    default: 8
    min: 1
    max: 64
    slack: true
  - name: ev_probe_interval_ns
    section: "9.3.1"
    summary: The longest time between two probes of an EV that is assumed bad, while its QP is sending.
    default: 1000000
    min: 1
    max: 1000000000
    slack: true
  - name: base_rtt_ns
    section: "8.2"
    summary: >-
      For a device without CC profiles, the round-trip time of an empty path that its congestion control assumes. Give 0
      if the device measures that itself.
    default: 0
    min: 0
    max: 400000
  - name: control_pkey
    section: "7.5.5.3"
    summary: >-
      The P_Key that is provisioned for SACKs, NACKs, probes and endpoint packets. Give -1 if the device uses the QP's
      P_Key.
    default: -1
    min: -1
    max: 0xFFFF

  # What the settings of these names are after a reset. A card on which they are fixed declares them here.
  - {name: default_udp_port, section: "7.5.5.2", summary: "The UDP destination port after a reset. With 0, the interpretation default-udp-port decides it.", default: 0, min: 0, max: 65535}
  - {name: default_dscp_no_trim, section: "7.5.5.1", summary: "The value of DSCP_NO_TRIM after a reset, for data that switches may not trim.", default: 8, min: 0, max: 63}
  - {name: default_dscp_trimmable, section: "7.5.5.1", summary: "The value of DSCP_TRIMMABLE after a reset, for data that switches may trim.", default: 10, min: 0, max: 63}
  - {name: default_dscp_trimmable_retx, section: "7.5.5.1", summary: "The value of DSCP_TRIMMABLE_RETX after a reset, for retransmitted data.", default: 12, min: 0, max: 63}
  - {name: default_dscp_trimmed, section: "7.5.5.1", summary: "The value of DSCP_TRIMMED after a reset, which marks a trimmed packet.", default: 44, min: 0, max: 63}
  - {name: default_dscp_trimmed_last_hop, section: "7.5.5.1", summary: "The value of DSCP_TRIMMED_LASTHOP after a reset, which marks a packet that the last switch trimmed.", default: 45, min: 0, max: 63}
  - {name: default_dscp_control, section: "7.5.5.1", summary: "The value of DSCP_CONTROL after a reset, for SACKs, NACKs and ACKs.", default: 46, min: 0, max: 63}
