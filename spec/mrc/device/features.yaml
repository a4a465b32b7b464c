features:
  - {name: ipv4, level: must, section: "7.5.5", summary: "MRC over IPv4 and UDP."}
  - {name: ipv6, level: must, section: "7.5.5", summary: "MRC over IPv6 and UDP."}
  - {name: srv6, level: may, section: "9.2", summary: Sends packets inside an outer IPv6 header that routes them by segments (SRv6).}
  - {name: srv6_srh, level: may, section: "9.2", summary: "Sends SRv6 with a segment routing header."}
  - {name: srv6_ipv4, level: may, section: "9.2", summary: "Sends SRv6 with IPv4 inside."}
  - {name: srv6_srh_ipv4, level: may, section: "9.2", summary: "Sends SRv6 with a segment routing header and IPv4 inside."}
  - {name: write_imm, level: must, section: "6.2.2", summary: "RDMA Write with Immediate."}
  - {name: timestamps, level: may, section: "6.2.2.3", summary: Sends a timestamp header (TSETH) on write packets.}
  - {name: dynamic_mpr, level: may, section: "7.5.4", summary: "Can change its maximum PSN range (MPR), and follow the peer's, while a QP runs."}
  - {name: trimmable, level: may, section: "7.5.5.1", summary: "Marks its data as trimmable by switches, with DSCP_TRIMMABLE."}
  - {name: retransmission_class, level: may, section: "7.5.5.1", summary: "Resends data with DSCP_TRIMMABLE_RETX."}
  - {name: trim_nack, level: may, section: "7.5.3", summary: "Answers a trimmed packet with a NACK."}
  - {name: trim_last_hop, level: may, section: "7.5.3", summary: "Reports a trim at the last hop as TRIMMED_LASTHOP."}
  - {name: service_time, level: may, section: "7.5.5.8", summary: "Reports its processing time as a responder, and allows for the peer's as a requester."}
  - {name: receiver_penalty, level: may, section: "7.5.1", summary: "As a responder it can ask the sender to slow down, with a penalty that the suite can set."}
  - {name: nscc, level: should, section: "8.2", summary: "Runs network-signal congestion control (NSCC), which a CC profile configures."}
  - {name: structured_ev, level: may, section: "9.1", summary: Accepts profiles of entropy values (EVs) in the structured format.}
  - {name: explicit_evs, level: may, section: "9.4.2", summary: Accepts EV profiles in which the controller lists each EV.}
  - {name: generated_evs, level: may, section: "9.4.3", summary: Generates a profile's EVs from the bounds that the controller gives for each field.}
  - {name: multi_plane, level: may, section: "9.3.2", summary: "Sprays one QP over several ports."}
  - {name: deny_ports, level: may, section: "9.3.2.1", summary: Lets the controller take a port out of use.}
  - {name: ev_events, level: may, section: "10.2.2", summary: "Tells the controller when an EV turns bad or good."}
  - {name: ev_probes, level: may, section: "7.4.7", summary: Sends EV probes when the controller asks for them.}
  - {name: port_status, level: may, section: "7.4.8", summary: "Sends port status updates."}
  - name: separate_directions
    level: may
    section: "7.5.3"
    summary: >-
      Has separate switches for its own and for the peer's trim NACKs, and likewise for service time. Without this
      feature, one flag covers both directions, as in mrc.h.
  - name: zero_mpr_event
    level: may
    section: "7.5.4"
    summary: >-
      Raises the event zero_mpr when a SACK has an MPR of zero. mrc.h has no such event, so a card needs a way of its
      own to tell its software.
  - name: test_hooks
    level: may
    summary: For models. Has the settings that cause conditions which no packet can cause, such as a lack of resources.
