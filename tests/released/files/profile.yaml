format: 1
protocol: mrc
name: Example NIC
vendor: Example
version: 1.10
roles: [responder]
features: [ipv4, ipv6, write_imm, trim_nack]
parameters: {mtus: [1024, 4096], reaction_ns: 3000}
interpretations: {bitmap-bit-order: low-first, beyond-window: any}
attested: [6.3.5/immediate-limit]
