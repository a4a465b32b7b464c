# Where Soft-RoCE departs from the RoCEv2 requirements in Debian's linux-image-6.12.122+deb12-amd64.
# The numbers in brackets are those of the IBTA's volume 1, as public notes cite them.
# `rdma-conform spec show REQUIREMENT` names every source of a requirement.
format: 1
known_failures:
  - requirement: rocev2/ack/duplicate-dropped
    reason: >-
      A fatal NAK for earlier work fails a read that has a part of its response. It should be dropped (C9-138, C9-145).
      Linux 6.1 drops it.
    vector:
      - rocev2/requester/under-way/state=half-read,event=old-nak
  - requirement: rocev2/ack/ghost-dropped
    reason: An ACK or NAK for a PSN that was never sent completes a write as a success. It should be dropped (C9-136).
    vector:
      - rocev2/requester/responses/ghost/syndrome=ack,psn=1
      - rocev2/requester/responses/ghost/syndrome=ack,psn=1000
      - rocev2/requester/responses/ghost/syndrome=ack,psn=4194304
      - rocev2/requester/responses/ghost/syndrome=access-error,psn=1
      - rocev2/requester/responses/ghost/syndrome=access-error,psn=1000
      - rocev2/requester/responses/ghost/syndrome=access-error,psn=4194304
      - rocev2/requester/under-way/state=write,event=ghost-nak
      - rocev2/requester/under-way/state=rnr-wait,event=ghost-nak
  - requirement: rocev2/ack/reserved-nak-dropped
    reason: A NAK with a reserved code fails the work with rem_op_err. It should be dropped (C9-120, C9-135).
    vector:
      - rocev2/requester/responses/reserved-nak/syndrome=101
      - rocev2/requester/responses/reserved-nak/syndrome=127
  - requirement: rocev2/completion/needs-own-response
    reason: >-
      A plain ACK completes a read or an atomic as a success, with no data. Each needs its own response (C9-60, C9-63).
    vector:
      - rocev2/requester/responses/plain-ack-for-a-read/work=read
      - rocev2/requester/responses/plain-ack-for-a-read/work=fetch_add
      - rocev2/requester/responses/plain-ack-for-a-read/work=compare_swap
  - requirement: rocev2/errors/bad-response
    reason: >-
      A response of the wrong kind does not fail its work with bad_resp_err (Table 59). A write even succeeds on an
      atomic's ACK.
    vector:
      - rocev2/requester/errors/response-of-another-kind/case=read-response-to-write
      - rocev2/requester/errors/response-of-another-kind/case=atomic-ack-to-write
      - rocev2/requester/errors/response-of-another-kind/case=atomic-ack-to-read
      - rocev2/requester/errors/response-of-another-kind/case=read-response-to-atomic
  - requirement: rocev2/errors/event
    reason: A fatal NAK that uses up no receive raises no asynchronous event (C9-222.1.1).
    vector:
      - rocev2/responder/errors/event/fault=access
      - rocev2/responder/errors/event/fault=invalid
  - requirement: rocev2/errors/local-protection
    reason: >-
      A send or write whose buffer its region does not allow fails with wr_flush_err, and not loc_prot_err (Table 59).
    vector:
      - rocev2/requester/errors/local-buffer/opcode=write,buffer=too-short
      - rocev2/requester/errors/local-buffer/opcode=write,buffer=other-domain
      - rocev2/requester/errors/local-buffer/opcode=send,buffer=too-short
      - rocev2/requester/errors/local-buffer/opcode=send,buffer=other-domain
  - requirement: rocev2/errors/receives-flushed
    reason: A receive that is posted in the error state is not flushed (C10-42, C10-143).
    vector:
      - rocev2/responder/states/error/opcode=write
      - rocev2/responder/states/error/opcode=read
  - requirement: rocev2/invalid/reserved-opcode
    reason: A request with a reserved opcode is dropped. It should get an invalid request NAK (C9-82 to C9-84).
    vector:
      - rocev2/responder/invalid/reserved-opcode/opcode=24
      - rocev2/responder/invalid/reserved-opcode/opcode=27
      - rocev2/responder/invalid/reserved-opcode/opcode=31
  - requirement: rocev2/invalid/send-too-long
    reason: >-
      A send that is too long for its buffer gets a remote operational error NAK, and not an invalid request NAK
      (C9-91).
    vector:
      - rocev2/responder/invalid/send-too-long/opcode=send,length=64
      - rocev2/responder/invalid/send-too-long/opcode=send,length=600
      - rocev2/responder/invalid/send-too-long/opcode=send_imm,length=64
      - rocev2/responder/invalid/send-too-long/opcode=send_imm,length=600
  - requirement: rocev2/requests/opcode-sequence
    reason: >-
      A QP that was reset with work outstanding sends an empty write to address 0 in place of its next work (10.3.1).
      Linux 6.1 does not.
    vector:
      - rocev2/requester/requests/after-a-reset/sq_psn=0
      - rocev2/requester/requests/after-a-reset/sq_psn=700
  - requirement: rocev2/requests/reth
    reason: >-
      A QP that was reset with work outstanding sends an empty write to address 0 in place of its next work (10.3.1).
      Linux 6.1 does not.
    vector:
      - rocev2/requester/requests/after-a-reset/sq_psn=0
      - rocev2/requester/requests/after-a-reset/sq_psn=700
  - requirement: rocev2/requests/segmentation
    reason: >-
      A QP that was reset with work outstanding sends an empty write to address 0 in place of its next work (10.3.1).
      Linux 6.1 does not.
    vector:
      - rocev2/requester/requests/after-a-reset/sq_psn=0
      - rocev2/requester/requests/after-a-reset/sq_psn=700
  - requirement: rocev2/retry/limit
    reason: A retry count of 7 never runs out. That holds only for the RNR count (C9-132, C9-142).
    vector:
      - rocev2/requester/retry/limit/opcode=write,count=7
      - rocev2/requester/retry/limit/opcode=read,count=7
  - requirement: rocev2/rnr/retry
    reason: After an RNR NAK, fenced work is never resent if a read behind it has gone out (C9-128).
    vector:
      - rocev2/requester/pairs/options/op=send,flags=all,mtu=2048,size=mtu+2,rnr=twice,tclass=0,over=ipv6
      - rocev2/requester/pairs/options/op=compare_swap,flags=all,mtu=512,size=mtu+2,rnr=twice,tclass=254,over=ipv6
  - requirement: rocev2/states/reset-forgets
    reason: >-
      A QP that was reset with work outstanding sends an empty write to address 0 in place of its next work (10.3.1).
      Linux 6.1 does not.
    vector:
      - rocev2/requester/requests/after-a-reset/sq_psn=0
      - rocev2/requester/requests/after-a-reset/sq_psn=700
