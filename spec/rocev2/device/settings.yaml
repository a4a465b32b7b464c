# The attributes of ibv_modify_qp, under its names where it has them.
settings:
  - {name: mtu, scope: [connect], default: 4096, summary: Path MTU.}
  - {name: sq_psn, scope: [connect], default: 0, summary: First PSN that the QP sends.}
  - {name: rq_psn, scope: [connect], default: 0, summary: First PSN that the QP expects.}
  - {name: timeout, scope: [connect], default: 18, summary: "The ACK timeout is 4,096 ns times 2 to this power. 0 turns it off."}
  - {name: retry_cnt, scope: [connect], default: 7, summary: "Retries after timeouts and sequence NAKs, 0 to 7."}
  - {name: rnr_retry, scope: [connect], default: 7, summary: "Retries after RNR NAKs, 0 to 6, or 7 for no limit."}
  - {name: min_rnr_timer, scope: [connect], default: 1, summary: "The timer code for this responder's RNR NAKs, 0 to 31."}
  - {name: max_rd_atomic, scope: [connect], default: 1, summary: Reads and atomics that this requester may have outstanding.}
  - {name: max_dest_rd_atomic, scope: [connect], default: 1, summary: Reads and atomics that this responder serves at once.}
  - {name: traffic_class, scope: [connect], default: 0, summary: "The IP header's DSCP and ECN bits, as one byte."}
  - {name: allow_remote_write, scope: [connect], default: true, summary: The QP's access flags let a peer write.}
  - {name: allow_remote_read, scope: [connect], default: true, summary: The QP's access flags let a peer read.}
  - {name: allow_remote_atomic, scope: [connect], default: true, summary: The QP's access flags allow atomics.}
