/* The back end for MRC: the suite's controller calls, on mrc_ctl.h.
 *
 * It has explicit and automatic EV profiles in the ECMP and structured formats, CC profiles, EV events and denied
 * ports. The suite's profile numbers are the card's, and each EV profile uses the format profile of the same number.
 */
#include <errno.h>
#include <inttypes.h>
#include <mrc_ctl.h>
#include <stdlib.h>
#include <string.h>

#include "mrc_back_end.h"

enum { MOST_PROFILES = 256, EVENT_CQ_DEPTH = 1024, UDP_PORT_BITS = 16 };
#define NSCC "uet-1.0-nscc"

static struct mrc_ctl_device_attr offered;
static struct mrc_cq *event_cq;

/* What the suite has set up since the last reset. Nothing else on the card is touched. */
static struct {
    enum mrc_ctl_profile_state format, evs, cc;
    uint32_t ev_count;
} profiles[MOST_PROFILES];
static bool is_port_denied;

static const char *const STATES[] = {
    [MRC_CTL_PROFILE_INIT] = "init", [MRC_CTL_PROFILE_OFFLINE] = "offline", [MRC_CTL_PROFILE_ONLINE] = "online"};

void open_controller(void) {
    if (mrc_ctl_query_device(context, &offered)) memset(&offered, 0, sizeof offered);
    if (offered.opt_attr & MRC_CTL_OPT_CAP_EV_EVENT)
        event_cq = mrc_ctl_create_ev_event_cq(mrc, EVENT_CQ_DEPTH, NULL, NULL, 0);
}

void print_controller_features(FILE *profile) {
    if (offered.ev.ev_mode_mask & MRC_CTL_EV_MODE_EXP) fputs(", \"explicit_evs\"", profile);
    if (offered.ev.ev_fmt_mode_mask & MRC_CTL_EV_FMT_MODE_STEV) fputs(", \"structured_ev\"", profile);
    if (event_cq) fputs(", \"ev_events\"", profile);
    for (const char **name = offered.cc.algorithms; name && *name; name++)
        if (!strcmp(*name, NSCC)) fputs(", \"nscc\"", profile);
}

void print_controller_parameters(FILE *profile) {
    if (offered.ev.ev_max_count_profile > 1) fprintf(profile, ", \"max_evs\": %u", offered.ev.ev_max_count_profile);
    if (offered.ev.ev_count_align) fprintf(profile, ", \"ev_count_align\": %u", offered.ev.ev_count_align);
    if (offered.opt_attr & MRC_CTL_OPT_CAP_EV_EXPLICIT_RANGE) fputs(", \"contiguous_evs\": true", profile);
}

/* Unlike verbs, these calls return -1 and leave the cause in errno. */
static bool done(int result, const char *call) { return succeeded(result ? errno : 0, call); }

static bool has(const char *member) {
    char path[64];
    snprintf(path, sizeof path, "arguments.%s", member);
    return rdma_has(shim, path);
}

static bool wanted_state(enum mrc_ctl_profile_state *state) {
    for (*state = MRC_CTL_PROFILE_INIT; *state < MRC_CTL_PROFILE_ONLINE; ++*state)
        if (!strcmp(rdma_text(shim, "arguments.state"), STATES[*state])) return true;
    if (has("state") && strcmp(rdma_text(shim, "arguments.state"), "online")) refuse("there is no such state");
    return !rdma_failed(shim);
}

static int change_format(unsigned id, struct mrc_ctl_ev_fmt_profile_attr attr, int mask) {
    int result = mrc_ctl_modify_ev_fmt_profile(mrc, id, &attr, mask | MRC_CTL_EV_FMT_PROFILE_STATE);
    if (!result) profiles[id].format = attr.profile_state;
    return result;
}

static int change_evs(unsigned id, struct mrc_ctl_ev_profile_attr attr, int mask) {
    int result = mrc_ctl_modify_ev_profile(mrc, id, &attr, mask | MRC_CTL_EV_PROFILE_STATE);
    if (!result) profiles[id].evs = attr.profile_state;
    return result;
}

static int change_cc(unsigned id, struct mrc_ctl_cc_profile_attr attr, int mask) {
    int result = mrc_ctl_modify_cc_profile(mrc, id, &attr, mask | MRC_CTL_CC_PROFILE_STATE);
    if (!result) profiles[id].cc = attr.profile_state;
    return result;
}

/* A profile moves one state at a time. These go down to a state, and return as the calls do. */
static int lower_evs(unsigned id, enum mrc_ctl_profile_state state) {
    while (profiles[id].evs > state)
        if (change_evs(id, (struct mrc_ctl_ev_profile_attr){.profile_state = profiles[id].evs - 1}, 0)) return -1;
    while (state == MRC_CTL_PROFILE_INIT && profiles[id].format > state)
        if (change_format(id, (struct mrc_ctl_ev_fmt_profile_attr){.profile_state = profiles[id].format - 1}, 0))
            return -1;
    return 0;
}

static int lower_cc(unsigned id, enum mrc_ctl_profile_state state) {
    while (profiles[id].cc > state)
        if (change_cc(id, (struct mrc_ctl_cc_profile_attr){.profile_state = profiles[id].cc - 1}, 0)) return -1;
    return 0;
}

/* The suite counts ports from 0, and mrc_ctl.h from 1. */
static struct mrc_ctl_ev ev_at(const char *port, const char *value) {
    struct mrc_ctl_ev ev = {.port = (uint8_t)(rdma_number(shim, port) + 1)};
    uint32_t number = (uint32_t)rdma_number(shim, value);
    memcpy(ev.val, &number, sizeof number);
    return ev;
}

static uint32_t value_of(const struct mrc_ctl_ev *ev) {
    uint32_t number;
    memcpy(&number, ev->val, sizeof number);
    return number;
}

static const char *name_of(enum mrc_ctl_ev_state state) {
    return state == MRC_CTL_EV_DENIED ? "denied" : state == MRC_CTL_EV_ASSUMED_BAD ? "assumed_bad" : "good";
}

static bool change_ev(unsigned id, enum mrc_ctl_ev_op op, struct mrc_ctl_ev_op_entry entry) {
    struct mrc_ctl_ev_profile_attr attr = {.ev_op = {op, &entry, 1}};
    return done(mrc_ctl_modify_ev_profile(mrc, id, &attr, MRC_CTL_EV_PROFILE_EV_OP), "mrc_ctl_modify_ev_profile");
}

static bool set_up_format(unsigned id, bool is_structured) {
    struct mrc_ctl_ev_fmt_field halves[] = {{UDP_PORT_BITS}, {UDP_PORT_BITS}};
    struct mrc_ctl_ev_fmt_profile_attr attr = {
        .profile_state = MRC_CTL_PROFILE_OFFLINE,
        .ev_fmt_mode = is_structured ? MRC_CTL_EV_FMT_MODE_STEV : MRC_CTL_EV_FMT_MODE_UDP,
        .ev_fmt_op = {MRC_CTL_EV_FMT_OP_MODIFY_FIELDS, halves, is_structured ? 2 : 1},
    };
    return done(change_format(id, attr, MRC_CTL_EV_FMT_PROFILE_MODE | MRC_CTL_EV_FMT_PROFILE_OP) ||
                    change_format(id, (struct mrc_ctl_ev_fmt_profile_attr){.profile_state = MRC_CTL_PROFILE_ONLINE}, 0),
                "mrc_ctl_modify_ev_fmt_profile");
}

/* From nothing to offline, with its EVs in place. */
static bool set_up_evs(unsigned id) {
    const char *format = rdma_text(shim, "arguments.format"), *mode = rdma_text(shim, "arguments.mode");
    bool is_structured = !strcmp(format, "structured"), is_explicit = !strcmp(mode, "explicit");
    if (*format && !is_structured && strcmp(format, "ecmp")) return unsupported("the EV format '%s'", format), false;
    if (!is_explicit && strcmp(mode, "auto")) return unsupported("the EV mode '%s'", mode), false;
    struct mrc_ctl_ev_profile_attr attr = {
        .profile_state = MRC_CTL_PROFILE_OFFLINE,
        .ev_mode = is_explicit ? MRC_CTL_EV_MODE_EXP : MRC_CTL_EV_MODE_AUTO,
        .ev_fmt_profile_id = id,
        .ev_count = is_explicit ? 0 : offered.ev.ev_max_count_profile,
        .ev_min_active = 1,
    };
    while (rdma_next_item(shim, "arguments.evs")) attr.ev_count++;
    int mask = MRC_CTL_EV_PROFILE_MODE | MRC_CTL_EV_PROFILE_FMT_ID | MRC_CTL_EV_PROFILE_COUNT |
               MRC_CTL_EV_PROFILE_MIN_ACTIVE | MRC_CTL_EV_PROFILE_EVENT_MASK;
    if (!done(lower_evs(id, MRC_CTL_PROFILE_INIT), "mrc_ctl_modify_ev_profile") || !set_up_format(id, is_structured) ||
        !done(change_evs(id, attr, mask), "mrc_ctl_modify_ev_profile"))
        return false;
    profiles[id].ev_count = attr.ev_count;
    while (rdma_next_item(shim, "arguments.evs")) {
        struct mrc_ctl_ev_op_entry entry = {.ev = MRC_CTL_EV_UNPOPULATED, .ev_new = ev_at("port", "value")};
        if (!change_ev(id, MRC_CTL_EV_OP_REPLACE_EV, entry)) return false;
    }
    return true;
}

static void modify_ev_profile(unsigned id) {
    enum mrc_ctl_profile_state state;
    if (!wanted_state(&state)) return;
    if (state == MRC_CTL_PROFILE_INIT) return (void)done(lower_evs(id, state), "mrc_ctl_modify_ev_profile");
    if (has("mode") ? !set_up_evs(id) : !done(lower_evs(id, MRC_CTL_PROFILE_OFFLINE), "mrc_ctl_modify_ev_profile"))
        return;
    if (!has("mode") && (has("evs") || has("format"))) return unsupported("new EVs without their mode");
    struct mrc_ctl_ev_profile_attr attr = {
        .profile_state = state,
        .ev_min_active = (uint32_t)rdma_number(shim, "arguments.min_active"),
        .ev_event_mask = rdma_lists(shim, "arguments.events", "good") * MRC_CTL_EV_GOOD |
                         rdma_lists(shim, "arguments.events", "assumed_bad") * MRC_CTL_EV_ASSUMED_BAD,
    };
    int mask = has("min_active") * MRC_CTL_EV_PROFILE_MIN_ACTIVE | has("events") * MRC_CTL_EV_PROFILE_EVENT_MASK;
    if (mask || state != profiles[id].evs) done(change_evs(id, attr, mask), "mrc_ctl_modify_ev_profile");
}

static void query_ev_profile(unsigned id) {
    struct mrc_ctl_ev_op_entry *entries = calloc(profiles[id].ev_count + 1, sizeof *entries);
    struct mrc_ctl_ev_profile_attr attr = {
        .ev_op = {MRC_CTL_EV_OP_QUERY_EV_ARRAY, entries, (int)profiles[id].ev_count}};
    if (profiles[id].evs == MRC_CTL_PROFILE_INIT) attr.ev_op.entry_count = 0;
    int mask = MRC_CTL_EV_PROFILE_STATE | (attr.ev_op.entry_count ? MRC_CTL_EV_PROFILE_EV_OP : 0);
    if (done(mrc_ctl_query_ev_profile(mrc, id, &attr, mask), "mrc_ctl_query_ev_profile")) {
        char *text;
        size_t size;
        FILE *json = open_memstream(&text, &size);
        fputc('[', json);
        for (int i = 0; i < attr.ev_op.entry_count; i++)
            fprintf(json, "%s{\"port\": %d, \"value\": %" PRIu32 ", \"state\": \"%s\"}", i ? "," : "",
                    entries[i].ev.port - 1, value_of(&entries[i].ev), name_of(entries[i].state));
        fputc(']', json);
        fclose(json);
        rdma_reply_text(shim, "state", attr.profile_state < COUNT(STATES) ? STATES[attr.profile_state] : "unknown");
        rdma_reply_json(shim, "evs", text);
        free(text);
    }
    free(entries);
}

static bool is_denied(void) {
    const char *state = rdma_text(shim, "arguments.state");
    if (strcmp(state, "denied") && strcmp(state, "good")) refuse("the state is denied or good, not '%s'", state);
    return !strcmp(state, "denied");
}

static void set_ev_state(unsigned id) {
    struct mrc_ctl_ev_op_entry entry = {.ev = ev_at("arguments.ev.port", "arguments.ev.value")};
    entry.state = is_denied() ? MRC_CTL_EV_DENIED : MRC_CTL_EV_GOOD;
    if (!rdma_failed(shim)) change_ev(id, MRC_CTL_EV_OP_MODIFY_EV_STATE, entry);
}

static void replace_ev(unsigned id) {
    struct mrc_ctl_ev_op_entry entry = {.ev = ev_at("arguments.ev.port", "arguments.ev.value"),
                                        .ev_new = ev_at("arguments.new.port", "arguments.new.value"),
                                        .flags = MRC_CTL_EV_OP_F_ALL_COPIES};
    change_ev(id, MRC_CTL_EV_OP_REPLACE_EV, entry);
}

static int deny_port(bool denied) {
    struct mrc_ctl_port_attr attr = {denied ? MRC_CTL_PORT_ADMIN_DISABLED : MRC_CTL_PORT_ADMIN_ENABLED};
    int result = mrc_ctl_modify_port(mrc, 1, &attr, MRC_CTL_PORT_ADMIN_STATE);
    if (!result) is_port_denied = denied;
    return result;
}

static void set_port_state(unsigned unused) {
    (void)unused;
    bool denied = is_denied();
    if (rdma_number(shim, "arguments.port")) unsupported("any port but the first");
    if (!rdma_failed(shim)) done(deny_port(denied), "mrc_ctl_modify_port");
}

static void take_nscc_config(struct mrc_ctl_cc_nscc_cfg *config) {
#define TAKE(member) \
    if (!strcmp(rdma_item_name(shim), #member)) { \
        config->member = (__typeof__(config->member))rdma_real(shim, ""); \
        continue; \
    }
    while (rdma_next_item(shim, "arguments.config")) {
        TAKE(disable_qa)
        TAKE(adjust_bytes_threshold) TAKE(adjust_period_threshold) TAKE(base_rtt) TAKE(eta) TAKE(fi) TAKE(fi_scale)
            TAKE(gamma) TAKE(max_md_jump) TAKE(max_cwnd) TAKE(qa_gate) TAKE(qa_threshold) TAKE(target_delay)
                unsupported("the NSCC parameter %s", rdma_item_name(shim));
    }
}

static void modify_cc_profile(unsigned id) {
    enum mrc_ctl_profile_state state;
    if (!wanted_state(&state) || !done(lower_cc(id, MRC_CTL_PROFILE_INIT), "mrc_ctl_modify_cc_profile")) return;
    if (state == MRC_CTL_PROFILE_INIT) return;
    struct mrc_ctl_cc_nscc_cfg config = {0};
    struct mrc_ctl_cc_profile_attr attr = {.profile_state = MRC_CTL_PROFILE_OFFLINE, .algorithm = NSCC};
    if (has("algorithm") && strcmp(rdma_text(shim, "arguments.algorithm"), NSCC))
        return unsupported("any algorithm but NSCC");
    if (!done(change_cc(id, attr, MRC_CTL_CC_PROFILE_ALGORITHM), "mrc_ctl_modify_cc_profile")) return;

    /* What the suite leaves out keeps the value that the card starts it with. */
    attr.cc_config = &config;
    if (!done(mrc_ctl_query_cc_profile(mrc, id, &attr, MRC_CTL_CC_PROFILE_CONFIG), "mrc_ctl_query_cc_profile")) return;
    if (attr.cc_config) memmove(&config, attr.cc_config, sizeof config);
    take_nscc_config(&config);
    attr = (struct mrc_ctl_cc_profile_attr){.profile_state = state, .cc_config = &config};
    if (!rdma_failed(shim)) done(change_cc(id, attr, MRC_CTL_CC_PROFILE_CONFIG), "mrc_ctl_modify_cc_profile");
}

void call_controller(void) {
    static const struct {
        const char *name;
        void (*run)(unsigned profile);
    } CALLS[] = {
        {"modify_ev_profile", modify_ev_profile}, {"query_ev_profile", query_ev_profile},
        {"set_ev_state", set_ev_state},           {"replace_ev", replace_ev},
        {"set_port_state", set_port_state},       {"modify_cc_profile", modify_cc_profile},
    };
    uint64_t profile = rdma_number(shim, "arguments.profile");
    if (profile >= MOST_PROFILES) return unsupported("profile numbers above %d", MOST_PROFILES - 1);
    for (size_t i = 0; i < COUNT(CALLS); i++)
        if (!strcmp(CALLS[i].name, rdma_text(shim, "call"))) return CALLS[i].run((unsigned)profile);
    unsupported("the controller call '%s'", rdma_text(shim, "call"));
}

void report_ev_events(void) {
    struct mrc_ctl_ev_event event;
    while (event_cq && mrc_ctl_poll_ev_event(event_cq, 1, &event) > 0) {
        rdma_emit_event(shim, 0, "ev_state");
        rdma_detail_number(shim, "profile", event.profile_id);
        rdma_detail_number(shim, "port", event.ev.port - 1u);
        rdma_detail_number(shim, "value", value_of(&event.ev));
        rdma_detail_text(shim, "state", name_of(event.state));
    }
}

void forget_profiles(void) {
    struct mrc_ctl_ev_event event;
    for (unsigned id = 0; id < MOST_PROFILES; id++)
        if (lower_evs(id, MRC_CTL_PROFILE_INIT) || lower_cc(id, MRC_CTL_PROFILE_INIT))
            give_up("cannot clear profile %u: %m", id);
    if (is_port_denied && deny_port(false)) give_up("cannot allow the port again: %m");
    while (event_cq && mrc_ctl_poll_ev_event(event_cq, 1, &event) > 0) continue;
}
