"""The requirements on acks that both a live test and a capture can judge."""

SWAPS_QPS = "8.1.4/reply-swaps-qps"
NAMES_FLOW = "8.5/ack-flow-id"
NEVER_BACK = "4.2.3/cfsn-never-decreases"
ECHO = "4.5.1/echo-latest-timestamp"
SCOPE = "8.5.2/tag-scopes-cdmsn"
CUMULATIVE_MSN = "8.5.5/cdmsn-cumulative"
CNP = "8.5.1/cnp-since-last-ack"
