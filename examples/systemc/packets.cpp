#include "packets.h"

namespace {

constexpr size_t IP_END = 54, UDP_END = 62, CRC_BYTES = 4, BASE_HEADER = 12, WITH_METH = 32;
constexpr uint16_t IPV6 = 0x86DD;
constexpr uint8_t UDP = 17, HOP_LIMIT = 64;

// Table 8.1: the bytes of header that an opcode has, or only the base header if it is not defined.
size_t header_bytes(uint8_t opcode) {
    switch (opcode) {
        case RNR_CANCEL: case 0xDF: return 20;
        case 0xC0: case 0xC4: case READ_RESPONSE: case ACK: return 32;
        case 0xC1: case 0xC3: return 36;
        case ATOMIC_ACK: case 0xDE: return 40;
        case WRITE: case 0xC7: case 0xCC: return 48;
        case 0xC2: case 0xCD: return 52;
        case 0xD4: case 0xD5: return 60;
        default: return BASE_HEADER;
    }
}

// The mCRC of section 4.1, which is Ethernet's CRC-32 over all that follows the UDP header.
uint32_t crc_up_to(const bytes &frame, size_t end) {
    uint32_t crc = ~0u;
    for (size_t i = UDP_END; i < end; i++) {
        crc ^= frame[i];
        for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

void append(bytes &frame, uint64_t value, int length) {
    while (length--) frame.push_back(value >> 8 * length);
}

void append(bytes &frame, const bytes &more) { frame.insert(frame.end(), more.begin(), more.end()); }

}  // namespace

std::optional<request> parse(const bytes &frame) {
    auto part = [&](size_t start, size_t length) { return bytes(&frame[start], &frame[start] + length); };
    auto number = [&](size_t start, size_t length) {
        uint64_t value = 0;
        while (length--) value = value << 8 | frame[start++];
        return value;
    };
    if (frame.size() < UDP_END + BASE_HEADER || number(12, 2) != IPV6 || frame[20] != UDP) return {};
    request packet{};
    packet.opcode = frame[UDP_END];
    size_t end = IP_END + number(18, 2), payload_start = UDP_END + header_bytes(packet.opcode);
    if (end > frame.size() || number(58, 2) != number(18, 2) || end < payload_start + CRC_BYTES) return {};
    constexpr uint32_t OVER_A_RIGHT_CRC = 0x2144DF1C;
    if (crc_up_to(frame, end) != OVER_A_RIGHT_CRC || packet.opcode >> 5 != 0b110 || frame[64] >> 4 != 0) return {};

    packet.destination = {part(0, 6), part(38, 16), uint16_t(number(56, 2)), uint32_t(number(66, 4))};
    packet.source = {part(6, 6), part(22, 16), uint16_t(number(54, 2)), uint32_t(number(70, 4))};
    packet.is_marked = (frame[15] >> 4 & 3) == 3;
    packet.flow = number(64, 2);
    packet.has_meth = header_bytes(packet.opcode) >= WITH_METH;
    if (!packet.has_meth) return packet;

    packet.fsn = number(74, 2);
    packet.una = number(76, 2);
    packet.tag = frame[78];
    packet.pad = frame[79] & 15;
    packet.posn = number(80, 2);
    packet.msn = number(84, 2);
    packet.timestamp = number(90, 4);
    if (end < payload_start + packet.pad + CRC_BYTES) return {};
    if (packet.opcode != WRITE) return packet;

    packet.address = number(94, 8);
    packet.key = number(102, 4);
    packet.message_length = number(106, 4);
    packet.payload = part(payload_start, end - CRC_BYTES - packet.pad - payload_start);
    return packet;
}

bytes build(const acknowledgment &ack) {
    size_t udp_length = UDP_END - IP_END + header_bytes(ACK) + (ack.vector ? 8 : 0) + CRC_BYTES;
    bytes frame = ack.destination.mac;
    append(frame, ack.source.mac);
    append(frame, IPV6, 2);

    append(frame, 6u << 28 | ack.dscp << 22, 4);
    append(frame, udp_length << 16 | UDP << 8 | HOP_LIMIT, 4);
    append(frame, ack.source.ip);
    append(frame, ack.destination.ip);

    append(frame, ack.source.udp_port, 2);
    append(frame, ack.destination.udp_port, 2);
    append(frame, udp_length << 16, 4);

    append(frame, uint32_t(ACK) << 24 | ack.flow, 4);
    append(frame, ack.destination.qpn, 4);
    append(frame, ack.source.qpn, 4);

    append(frame, ack.echoes_mark << 8 | ack.tag, 2);
    append(frame, ack.cumulative, 2);
    append(frame, ack.highest, 2);
    append(frame, ack.status << 8, 2);
    append(frame, ack.msn, 2);
    append(frame, ack.rate_hint, 6);
    append(frame, ack.timestamp, 4);
    // The vector is cut to the 64 bits that are tracked, which section 8.5 allows. Its low word is first.
    if (ack.vector) append(frame, *ack.vector << 32 | *ack.vector >> 32, 8);

    append(frame, __builtin_bswap32(crc_up_to(frame, frame.size())), CRC_BYTES);
    return frame;
}
