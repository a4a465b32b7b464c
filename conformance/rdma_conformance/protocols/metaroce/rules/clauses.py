"""The requirements that more than one module judges, as in a live test and in a capture."""

# Of acks
SWAPS_QPS = "8.1.4/reply-swaps-qps"
NAMES_FLOW = "8.5/ack-flow-id"
NEVER_BACK = "4.2.3/cfsn-never-decreases"
ECHO = "4.5.1/echo-latest-timestamp"
SCOPE = "8.5.2/tag-scopes-cdmsn"
CUMULATIVE_MSN = "8.5.5/cdmsn-cumulative"
CNP = "8.5.1/cnp-since-last-ack"
MAX_ACCOUNTED = "4.2.3/max-fsn-accounted"
NAMES_PACKET = "8.5.3/nak-names-packet"
NAMES_MESSAGE = "8.5.5/nak-cdmsn-names-message"

# Of data packets
QP_FIELDS = "8.1.4/qp-fields-without-tag"
SAME_FSN = "2.5/resend-same-fsn"
R_BIT = "4.6/resend-r-bit"
RESEND_ASKS = "4.2.1/request-on-resend"
TIMEOUT_MARKS = "8.2/timeout-resend-marks"
FRESH_TIMESTAMP = "8.2.2/resend-fresh-timestamp"
HOP_LIMIT = "4.2.1/hop-limit-mark"
SAME_RETH = ("8.3/reth-same-in-message", "8.3/sends-identical-reth")
WHOLE_LENGTH = "8.3/reth-whole-length"
WITHIN_LENGTH = "8.3/packet-within-length"
FULL_PACKETS = "2.3/full-packets"
RESPONSE_MSN = "2.2/response-carries-request-msn"
