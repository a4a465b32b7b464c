# Reliability probes, endpoint operations and service time.
requirements:
  - id: 7.3/best-effort
    level: must
    role: requester
    statement: Endpoint operations survive responses that are lost, late, repeated or out of order.
    listed: MUST audit
    row: 21
    needs: [ev_probes]
  - id: 7.3/request-qpn
    level: must
    role: requester
    statement: An endpoint request is addressed to QP 2.
    listed: MUST audit
    row: 22
    needs: [ev_probes]
  - id: 7.3/response-qpn
    level: must
    role: responder
    statement: An endpoint response is addressed to QP 2.
    listed: MUST audit
    row: 23
  - id: 7.3/connectionless
    level: must
    role: responder
    statement: An endpoint request is answered without any QP, and touches no connection.
  - id: 7.3/endpoint-service-time
    level: should
    role: responder
    statement: A responder with service time accounts for it in endpoint responses too.
    needs: [service_time]
  - id: 7.4.6/probe-answered
    level: must
    role: responder
    statement: A reliability probe is answered with a SACK with the pr bit, which no other SACK has.
    listed: MUST audit
    row: 35
  - id: 7.4.6/probe-follows-sack-rules
    level: must
    role: responder
    statement: >-
      The answer to a probe reports the QP's state and reflects the probe's fields, as any SACK does for the packet that
      caused it.
    listed: MUST audit
    row: 36
    presupposes: [7.4.6/probe-answered]
  - id: 7.4.6/probe-psn-reserved
    level: must
    role: both
    statement: The BTH PSN of a probe and of its answer is neither interpreted nor reflected.
    listed: MUST audit
    row: 37
  - id: 7.4.6/probe-id-echoed
    level: must
    role: responder
    statement: The answer to a probe has the probe's id in ack_psn_offset.
    listed: MUST audit
    row: 38
    presupposes: [7.4.6/probe-answered]
  - id: 7.4.6/probe-id-is-no-offset
    level: must
    role: requester
    statement: The requester does not mistake the id in a probe's answer for the offset of a packet that has arrived.
  - id: 7.4.6/probe-in-fast-path
    level: should
    role: responder
    statement: A probe is answered as promptly as a request.
  - id: 7.4.7/id-echoed
    level: must
    role: responder
    statement: An EV probe is answered with an endpoint response with the same id, sent to the probe's source address.
    listed: MUST audit
    row: 39
    interpretations: [endpoint-response-class]
  - id: 7.4.7/controller-probes
    level: may
    role: requester
    statement: >-
      The controller may send EV probes on the EV and in the class of its choice, and learns their round-trip times.
    needs: [ev_probes]
  - id: 7.4.7/probe-as-asked
    level: must
    role: requester
    statement: >-
      A device that offers EV probes follows the controller API. It sends each probe as requested, and reports its
      answer.
    needs: [ev_probes]
    note: From mrc_ctl.h.
  - id: 7.4.8/port-status-answered
    level: must
    role: responder
    statement: A port status update is answered with an endpoint response with the same id, in the control class.
  - id: 7.4.8/port-status-sent
    level: must
    role: requester
    statement: A port status update carries the mask of reachable ports, in the control class.
    needs: [port_status]
    interpretations: [port-mask-base]
  - id: 7.5.5.8/both-roles
    level: must
    role: both
    statement: A device that has service time has it as requester and as responder.
    listed: MUST audit
    row: 79
    needs: [service_time]
  - id: 7.5.5.8/agreed-per-connection
    level: must
    role: both
    statement: Service time is applied or not as the attributes of each QP say.
    listed: MUST audit
    row: 80
    needs: [service_time]
    interpretations: [service-time-masking]
    attested: A service time cannot be told from zero without a test hook that holds replies back, nor from masking.
  - id: 7.5.5.8/stamps-in-standard-unit
    level: must
    role: requester
    statement: A requester that wants its timestamps compensated sends them in units of 128 ns.
    listed: MUST audit
    row: 81
    needs: [service_time, timestamps]
    attested: Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 7.5.5.8/service-time-subtracted
    level: must
    role: requester
    statement: A requester that keeps send times itself takes a reply's timestamp field as the responder's service time.
    listed: MUST audit
    row: 82
    needs: [service_time]
    interpretations: [unstamped-reply]
    attested: Only a window of known size and behaviour shows this, which a device without NSCC's profile does not offer.
  - id: 7.5.5.8/stamp-compensated
    level: must
    role: responder
    statement: >-
      A timestamp in units of 128 ns comes back increased by the service time; one in private units comes back
      unchanged.
    listed: MUST audit
    row: 83
    needs: [service_time]
    attested: Without a test hook that holds replies back, a service time cannot be told from zero.
  - id: 7.5.5.8/compensation-unit
    level: must
    role: responder
    statement: The compensation is counted in the timestamp's unit, modulo 2^16.
    listed: MUST audit
    row: 84
    needs: [service_time]
    attested: Without a test hook that holds replies back, a service time cannot be told from zero.
  - id: 7.5.5.8/service-time-reported
    level: must
    role: responder
    statement: The reply to a request without a timestamp carries the service time, in units of 128 ns.
    listed: MUST audit
    row: 85
    needs: [service_time]
    interpretations: [unstamped-reply]
    attested: Without a test hook that holds replies back, a service time cannot be told from zero.
