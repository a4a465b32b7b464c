requirements:
  - id: 7.5.6.1/any-vendor-info
    level: must
    role: responder
    statement: An endpoint request is answered whatever its sender has put in vendor_info.
    note: Table 7-21 leaves the field to the sender's vendor, and the duty to answer in 7.4.7 and 7.4.8 makes no exception.
