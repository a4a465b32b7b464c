# The controller API (mrc_ctl.h). An EV is {port, value}, with ports counted from 0. Its value is a number in the formats
# ecmp (the UDP source port) and structured (32 bits). Under SRv6 it is a list: the outer destination address and,
# for srv6_srh, perhaps a second one that the SRH holds; without one the SRH repeats the first.
controls:
  - name: modify_ev_profile
    section: "10.2.2"
    summary: >-
      Configure an EV profile and take it to a state, through offline if need be. Members left out keep their values.
      Refused if it would be online and incomplete, or is changed while a QP uses it.
    arguments:
      profile: Its number.
      state: init (which forgets its configuration), offline or online (the default).
      mode: auto, explicit or generated.
      format: ecmp (the default), structured, srv6 or srv6_srh.
      evs: For explicit, the list of EVs.
      count: For generated, how many EVs; they are spread over the ports.
      fields: For generated, a list of {width, min, max} that fills the value from its top bit down. The rest is zero.
      min_active: The fewest EVs that must stay active; 1 by default.
      events: "The states to report with ev_state: any of good and assumed_bad."
  - name: query_ev_profile
    section: "10.2.2"
    summary: Read an EV profile.
    arguments: {profile: Its number.}
    returns:
      state: init, offline or online.
      evs: A list of {port, value, state}, where the state is good, assumed_bad or denied.
  - name: set_ev_state
    section: "9.3.2.1"
    summary: Deny an EV or allow it again. Refused if the profile does not have it.
    arguments: {profile: Its number., ev: The EV., state: denied or good.}
  - name: replace_ev
    section: "10.2.2"
    needs: [explicit_evs]
    summary: Put another EV, in the state good, in the place of one. A device may refuse that while the profile is online.
    arguments: {profile: Its number., ev: The EV that goes., new: The EV that comes.}
  - name: set_port_state
    section: "9.3.2.1"
    needs: [deny_ports]
    summary: Deny a port to all requests, or allow it again.
    arguments: {port: Its index., state: denied or good.}
  - name: modify_cc_profile
    section: "10.2.2"
    summary: Configure a CC profile and take it to a state. Refused while a QP uses it.
    arguments:
      profile: Its number.
      state: init, offline or online (the default).
      algorithm: uet-1.0-nscc (the default), or none for no congestion window at all.
      config: >-
        Any of NSCC's base_rtt, target_delay, qa_threshold and adjust_period_threshold (ns), max_cwnd and
        adjust_bytes_threshold (bytes), eta, fi, fi_scale, gamma, max_md_jump, qa_gate and disable_qa.
        The rest take NSCC's defaults.
  - name: probe_ev
    section: "7.4.7"
    needs: [ev_probes]
    summary: Send one EV probe. Its answer raises endpoint_response.
    arguments:
      probe_id: The 16-bit identifier.
      path: "{port, mac, ip}, as for connect."
      format: ecmp (the default), structured, srv6 or srv6_srh.
      value: The EV's value.
      dscp: Its code point; DSCP_CONTROL by default.
  - name: send_port_status
    section: "7.4.8"
    needs: [port_status]
    summary: Send one port status update. Its answer raises endpoint_response.
    arguments: {probe_id: The 16-bit identifier., path: "{port, mac, ip}, as for connect."}
