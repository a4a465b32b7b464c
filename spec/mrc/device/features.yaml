features:
  - {name: ipv4, level: must, section: "7.5.5", summary: "MRC over IPv4 and UDP."}
  - {name: ipv6, level: must, section: "7.5.5", summary: "MRC over IPv6 and UDP."}
  - {name: srv6, level: may, section: "9.2", summary: "Sends inside an outer IPv6 header addressed to a uSID container."}
  - {name: srv6_srh, level: may, section: "9.2", summary: "Sends SRv6 with a segment routing header."}
  - {name: srv6_ipv4, level: may, section: "9.2", summary: "Sends SRv6 with IPv4 inside."}
  - {name: srv6_srh_ipv4, level: may, section: "9.2", summary: "Sends SRv6 with a segment routing header and IPv4 inside."}
  - {name: write_imm, level: must, section: "6.2.2", summary: "RDMA Write with Immediate."}
  - {name: timestamps, level: may, section: "6.2.2.3", summary: "Sends a TSETH on write packets."}
  - {name: dynamic_mpr, level: may, section: "7.5.4", summary: "Changes and follows the MPR while a QP runs."}
  - {name: trimmable, level: may, section: "7.5.5.1", summary: "Sends data with DSCP_TRIMMABLE."}
  - {name: retransmission_class, level: may, section: "7.5.5.1", summary: "Resends data with DSCP_TRIMMABLE_RETX."}
  - {name: trim_nack, level: may, section: "7.5.3", summary: "Answers a trimmed packet with a NACK."}
  - {name: trim_last_hop, level: may, section: "7.5.3", summary: "Reports a trim at the last hop as TRIMMED_LASTHOP."}
  - {name: service_time, level: may, section: "7.5.5.8", summary: "Reports and allows for the responder's service time."}
  - {name: receiver_penalty, level: may, section: "7.5.1", summary: "Sends a receiver penalty, whose value can be set."}
  - {name: nscc, level: should, section: "8.2", summary: "Runs NSCC, and takes its configuration in a CC profile."}
  - {name: structured_ev, level: may, section: "9.1", summary: "Takes EV profiles in the structured format."}
  - {name: explicit_evs, level: may, section: "9.4.2", summary: "Takes EV profiles whose EVs the controller lists."}
  - {name: generated_evs, level: may, section: "9.4.3", summary: "Generates a profile's EVs from field bounds."}
  - {name: multi_plane, level: may, section: "9.3.2", summary: "Sprays one QP over several ports."}
  - {name: deny_ports, level: may, section: "9.3.2.1", summary: "Lets the controller deny a port."}
  - {name: ev_events, level: may, section: "10.2.2", summary: "Tells the controller when an EV turns bad or good."}
  - {name: ev_probes, level: may, section: "7.4.7", summary: "Sends EV probes for the controller."}
  - {name: port_status, level: may, section: "7.4.8", summary: "Sends port status updates."}
  - name: separate_directions
    level: may
    section: "7.5.3"
    summary: >-
      Turns its own trim NACKs and service time on and off apart from the peer's. Without it each pair of settings is
      one flag, as in mrc.h.
  - name: zero_mpr_event
    level: may
    section: "7.5.4"
    summary: Raises the event zero_mpr. mrc.h has no such event, so a card tells its software in a way of its own.
  - name: test_hooks
    level: may
    summary: A model's way to bring about what a tester cannot, through the settings that need this feature.
