# Each entry excuses one requirement in the vectors named. Remove it once the device is fixed.
format: 1
known_failures:
- requirement: mrc/7.5.2.3/ecn-reflected
  reason: Present when CI began.
  vector:
  - mrc/responder/probe/reflected/stamp=none,marked=false,control_class=false
- requirement: mrc/7.5.3/trim-nack
  reason: Present when CI began.
  vector:
  - mrc/responder/trim/nacked/encapsulation=ipv6,case=plain
