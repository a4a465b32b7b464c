"""Linux's Soft-RoCE (rxe) in a QEMU guest, with the verbs agent: a real RoCEv2 stack to run the suite on."""
