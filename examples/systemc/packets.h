// MetaRoCE 1.0 over IPv6, as far as a responder for RDMA Write needs it.
#ifndef PACKETS_H
#define PACKETS_H

#include <cstdint>
#include <optional>
#include <vector>

using bytes = std::vector<uint8_t>;

enum opcodes : uint8_t { WRITE = 0xC6, READ_RESPONSE = 0xCF, RNR_CANCEL = 0xD0, ACK = 0xD1, ATOMIC_ACK = 0xD2 };

struct endpoint {
    bytes mac, ip;
    uint16_t udp_port;
    uint32_t qpn;
};

// Sections 8.1 to 8.3. Fields of a header that the packet lacks are 0.
struct request {
    endpoint source, destination;
    bool is_marked, has_meth;
    uint8_t opcode, tag, pad;
    uint16_t flow, fsn, una, posn, msn;
    uint32_t timestamp, key, message_length;
    uint64_t address;
    bytes payload;
};

// Section 8.5.
struct acknowledgment {
    endpoint source, destination;
    bool echoes_mark;
    uint8_t dscp, tag, status;
    uint16_t flow, cumulative, highest, msn, rate_hint;
    uint32_t timestamp;
    std::optional<uint64_t> vector;  // Bit 0 is the FSN after the cumulative one.
};

// Nothing, unless the frame is a whole packet of this version with a right mCRC.
std::optional<request> parse(const bytes &frame);
bytes build(const acknowledgment &ack);

#endif
