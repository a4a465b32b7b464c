# Chapter 10, with mrc.h and mrc_ctl.h, to which it refers.
requirements:
  - id: 10.1.2.2/out-of-band-attributes
    level: must
    role: both
    statement: A connection works from attributes given out of band, with no set-up exchange on the wire.
    listed: MUST audit
    row: 98
  - id: 10.1.2.2/limits-accepted
    level: must
    role: both
    statement: Every MPR and WriteIMM limit up to the advertised maximum is accepted.
    note: From mrc.h.
  - id: 10.2.1/qp-states
    level: must
    role: both
    statement: >-
      A QP follows the verbs states: it receives from RTR on, sends only in RTS, and flushes its work in the error
      state.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 10.2.1/reset-forgets
    level: must
    role: both
    statement: A QP that is reset and connected again keeps nothing of its earlier connection.
    basis: Inherited from InfiniBand text that we have not seen.
  - id: 10.2.2/controller-privilege
    level: must
    role: software
    statement: A controller runs with CAP_NET_ADMIN.
  - id: 10.2.2/ev-state-control
    level: must
    role: requester
    statement: The controller can deny an EV, allow it again and read its state, and traffic follows.
    needs: [explicit_evs]
    presupposes: [9.3.1/only-active-evs]
  - id: 10.2.2/ev-replaced
    level: must
    role: requester
    statement: When the controller replaces an EV in an explicit profile, the new value is used instead of the old one.
    needs: [explicit_evs]
  - id: 10.2.2/ev-events
    level: must
    role: requester
    statement: >-
      A change to ASSUMED_BAD or GOOD raises an event with the EV and its state, if the profile's mask asks for it.
    needs: [ev_events]
    attested: It is tested on EVs that the suite lists, which a device without explicit profiles does not take.
    note: The mask is in mrc_ctl.h.
    presupposes: [9.3.1/only-active-evs]
  - id: 10.2.2/minimum-active-evs
    level: must
    role: requester
    statement: No EV is assumed bad if that would leave fewer active than the profile's minimum.
    needs: [explicit_evs]
    note: From mrc_ctl.h.
  - id: 10.2.2/profile-life-cycle
    level: must
    role: requester
    statement: >-
      A profile serves QPs only while it is online, goes online only when complete, and cannot go offline while a QP
      uses it.
    needs: [explicit_evs]
    note: From mrc_ctl.h.
  - id: 10.2.2/profiles-apart
    level: must
    role: requester
    statement: What the controller does to an EV profile holds for all QPs that use it, and for no other.
    needs: [explicit_evs]
  - id: 10.2.2/profile-complete
    level: must
    role: requester
    statement: A generated profile goes online once it has its fields and its number of EVs, and not before.
    needs: [generated_evs]
    note: From mrc_ctl.h.
  - id: 10.2.2/cc-profile
    level: must
    role: requester
    statement: A CC profile takes NSCC's configuration, serves QPs only while it is online, and stays so while one uses it.
    needs: [nscc]
    note: From mrc_ctl.h.
