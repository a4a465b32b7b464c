- name: flow-count-setting-ignored
  summary: The device-wide flow_count is accepted and has no effect.
  breaks: 7.3/configure-flow-count
  edits:
    - file: metaroce/transport.py
      old: self.config.changed(settings)
      new: 'self.config.changed({k: v for k, v in settings.items() if k != "flow_count"})'

- name: flow-count-one-too-many
  summary: The sender uses one flow more than it is given.
  breaks: 7.3/configure-flow-count
  edits:
    - file: metaroce/sending/sender.py
      old: self.flow_limit = connection.config.tx_flow_count
      new: self.flow_limit = connection.config.tx_flow_count + 1

- name: last-receive-flow-dropped
  summary: The receiver silently drops the last flow that it is given.
  breaks: 7.3/configure-flow-count
  edits:
    - file: metaroce/receiving/receiver.py
      old: 'flow_id < self.flow_limit:'
      new: 'flow_id < max(1, self.flow_limit - 1):'
    - file: metaroce/receiving/receiver.py
      old: |-
        if flow is None:
                    self.nak(arrival, packet, codes.FLOW_UNSUPPORTED)
      new: 'if flow is None:'

- name: flow-count-of-zero
  summary: A flow count of 0 is taken, and leaves no flow.
  breaks: 7.3/flow-0-always
  edits:
    - file: metaroce/config.py
      old: '"rx_flow_count": _closed(1,'
      new: '"rx_flow_count": _closed(0,'
    - file: metaroce/receiving/receiver.py
      old: |-
        if flow is None:
                    self.nak(arrival, packet, codes.FLOW_UNSUPPORTED)
      new: 'if flow is None:'

- name: flows-never-activated
  summary: Only the flows of fast start are ever used.
  breaks: 7.4.2/activates-flows
  edits:
    - file: metaroce/congestion/windows.py
      old: self._bootstrapping or self._activate(flow)
      new: self._bootstrapping

- name: highest-flow-activated
  summary: The highest free flow is activated first.
  breaks: 7.4.2/lowest-flow-first
  edits:
    - file: metaroce/congestion/windows.py
      old: 'range(sender.flow_limit)):'
      new: 'reversed(range(sender.flow_limit))):'

- name: reactivated-flow-restarts
  summary: A flow that comes back begins at FSN 0.
  breaks: 7.4.1/reactivation-continues-fsn
  edits:
    - file: metaroce/congestion/windows.py
      old: sender.change_entropy(flow)
      new: flow.una = flow.cur = flow.nxt = flow.limited_below = flow.recover = 0

- name: one-qp-at-a-time
  summary: A QP keeps the link until its window is full.
  breaks: 7.2/qps-before-flows
  edits:
    - file: metaroce/transport.py
      old: turns[sender] = None
      new: |-
        turns[sender] = None
                            turns.move_to_end(sender, last=False)

- name: entropy-for-each-packet
  summary: Every packet has new entropy.
  breaks: 7.1/entropy-consistent
  edits:
    - file: metaroce/sending/sender.py
      old: opcode, extension = message
      new: |-
        flow.entropy = transport.fresh_entropy()
                opcode, extension = message

- name: entropy-for-each-message
  summary: Every message has new entropy.
  breaks: 7.1/entropy-consistent
  edits:
    - file: metaroce/sending/sender.py
      old: opcode, extension = message
      new: |-
        flow.entropy = flow.entropy if segment.posn else transport.fresh_entropy()
                opcode, extension = message

- name: one-entropy-for-all-flows
  summary: All flows of a QP start with flow 0's entropy.
  breaks: 7.1/entropy-for-each-flow
  edits:
    - file: metaroce/sending/sender.py
      old: home, entropy, rtt,
      new: home, self.flows[0].entropy if self.flows else entropy, rtt,

- name: random-entropy
  summary: Entropy values are drawn at random.
  breaks: 7.1/entropy-not-random
  edits:
    - file: metaroce/transport.py
      old: return self._entropy
      new: return self.nic.random.choice(EPHEMERAL_PORTS)

- name: entropy-kept-on-timeout
  summary: A timeout never changes the entropy.
  breaks: 4.8/entropy-changes-on-rto
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.sender.change_entropy(flow)
      new: pass

- name: entropy-changes-once
  summary: Only the first of a run of timeouts changes the entropy.
  breaks: 4.8/entropy-changes-on-rto
  edits:
    - file: metaroce/sending/timeouts.py
      old: connection.sender.change_entropy(flow)
      new: flow.timeouts > 1 or connection.sender.change_entropy(flow)

- name: entropy-change-forgets-sacks
  summary: After a change of entropy, packets that were selectively acked are sent again.
  breaks: 7/entropy-change-keeps-flow
  edits:
    - file: metaroce/sending/flow.py
      old: self.outstanding[fsn] = segment
      new: |-
        self.outstanding[fsn] = segment
                self.sent[fsn] = segment
    - file: metaroce/sending/flow.py
      old: self.recover = 0
      new: self.recover, self.sent = 0, {}
    - file: metaroce/sending/flow.py
      old: '"traffic", "una",'
      new: '"traffic", "una", "sent",'
    - file: metaroce/sending/timeouts.py
      old: flow.due.clear()
      new: |-
        flow.due.clear()
                    flow.outstanding = {fsn: flow.sent[fsn] for fsn in range(flow.una, flow.nxt)}

- name: entropy-changes-uncounted
  summary: The counter of entropy changes stays at zero.
  breaks: 5.1/count-entropy-changes
  edits:
    - file: metaroce/sending/sender.py
      old: self._connection.counts["entropy_changes"] += 1
      new: pass

- name: ack-entropy-stuck-on-duplicates
  summary: The ack for a duplicate keeps the old entropy.
  breaks: 7.1.1/ack-entropy-follows
  edits:
    - file: metaroce/receiving/receiver.py
      old: |-
        flow.marks += arrival.marked
                    self._acknowledge
      new: |-
        flow.marks += arrival.marked
                    arrival.entropy = 49152
                    self._acknowledge

- name: flow-nak-moves-nothing
  summary: A flow ID NAK closes the flow and leaves its packets there.
  breaks: 8.5.6/flow-nak-reschedules
  edits:
    - file: metaroce/sending/sender.py
      old: 'for segment in flow.settle(list(flow.outstanding)):'
      new: 'for segment in ():'

- name: flow-naks-received-uncounted
  summary: Flow ID NAKs are not counted.
  breaks: 9.1/count-naks-received
  edits:
    - file: metaroce/sending/acks.py
      old: 'if ack.status in NAK_NAMES:'
      new: 'if ack.status in NAK_NAMES and ack.status != codes.FLOW_UNSUPPORTED:'

- name: flow-nak-waits-for-the-flow
  summary: After a flow ID NAK the data stays on its flow, and is sent there again by timeout.
  breaks: 8.5.6/flow-nak-reschedules
  edits:
    - file: metaroce/sending/acks.py
      old: connection.sender.keep_flows_below(ack.rate_hint if 0 < ack.rate_hint < flow.id else flow.id)
      new: pass

- name: bootstrap-never-ends
  summary: A new flow takes all growth up to FWND_max, and no other is activated meanwhile.
  breaks: 7.4.2/activates-flows
  edits:
    - file: metaroce/congestion/windows.py
      old: min(config.fast_start_burst, config.fwnd_max)
      new: config.fwnd_max

- name: only-four-flows-activated
  summary: Growth never activates a flow beyond the fourth.
  breaks: 7.4.2/activates-flows
  edits:
    - file: metaroce/congestion/windows.py
      old: 'for flow in map(sender.flow, range(sender.flow_limit)):'
      new: 'for flow in map(sender.flow, range(min(4, sender.flow_limit))):'

- name: reactivated-flow-keeps-entropy
  summary: A flow that congestion emptied comes back on the same path.
  breaks: 7.4.2/activated-flow-new-entropy
  edits:
    - file: metaroce/congestion/windows.py
      old: sender.change_entropy(flow)
      new: pass

- name: flow-nak-opens-the-window
  summary: The flow that takes over a refused one gets a window of FWND_max.
  breaks: 7.2/send-within-window
  edits:
    - file: metaroce/congestion/windows.py
      old: min(flow.fwnd, self._config.fwnd_max - heir.fwnd)
      new: self._config.fwnd_max - heir.fwnd

- name: flow-nak-passes-fwnd-max
  summary: The flow that takes over a refused one takes all its window, beyond FWND_max.
  breaks: 6.1.1/configure-fwnd-max
  edits:
    - file: metaroce/congestion/windows.py
      old: min(flow.fwnd, self._config.fwnd_max - heir.fwnd)
      new: flow.fwnd

- name: emptied-pipe-taken-for-inactive
  summary: An active flow with nothing in flight is activated again, with new entropy.
  breaks: 7.1/entropy-consistent
  edits:
    - file: metaroce/congestion/windows.py
      old: flow.fwnd == 0 and not flow.outstanding
      new: not flow.outstanding

- name: activation-test-inverted
  summary: A flow is activated only while the window is too small for it, or at FWND_max.
  breaks: 7.4.2/activates-flows
  edits:
    - file: metaroce/congestion/windows.py
      old: if not enough_window and
      new: if enough_window and
