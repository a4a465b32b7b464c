"""The agent's MRC back end on a stand-in for a vendor's library, with the reference as the card.

    suite -> agent -> mrc.h, mrc_ctl.h -> stand_in_mrc.c -> Library -> reference

Frames and time go straight between the suite and the reference, so all of this runs in virtual time.
"""

import ctypes
import errno
import itertools
import json
import os
import socket
import threading
from collections import defaultdict, deque
from functools import partial
from ipaddress import ip_address

from rdma_conformance.devices.tcp import CONNECT_VARIABLE, TcpDevice
from rdma_reference.device import Device

LIBRARY_VARIABLE = "STAND_IN_AGENT"

# The values of verbs.h.
STATES = ["reset", "init", "rtr", "rts", "sqd", "sqe", "error"]
STATUSES = {"success": 0, "loc_len_err": 1, "loc_qp_op_err": 2, "loc_prot_err": 4, "wr_flush_err": 5, "bad_resp_err": 7}
STATUSES |= {"loc_access_err": 8, "rem_inv_req_err": 9, "rem_access_err": 10, "rem_op_err": 11, "retry_exc_err": 12}
EVENTS = {"cq_error": 0, "qp_fatal": 1, "qp_request_error": 2, "qp_access_error": 3}
RIGHTS = {1: "local_write", 2: "remote_write", 4: "remote_read", 8: "remote_atomic"}
FENCE, SIGNALLED, SOLICITED, GENERAL_ERROR = 1, 2, 4, 21

PROFILE_STATES = ["init", "offline", "online"]
EV_STATES = ["good", "assumed_bad", "denied"]
DEEPEST_NAMED_CQ = 10_000


class Library:
    """One method for each call that the C side hands over. It raises OSError, or gives a list of numbers."""

    def __init__(self):
        self.card = Device(protocols=["mrc"], parameters={"ports": 1})
        self.event_descriptor = os.eventfd(0, os.EFD_SEMAPHORE | os.EFD_NONBLOCK)
        self.port = self.peer_mac = None
        self.alive = set()
        """What the agent has made, apart from its default CQ."""
        self.profiles = defaultdict(lambda: {"state": 0})
        self._handles = itertools.count(2)
        self._starts, self._qps, self._completions = {}, {}, defaultdict(deque)
        self._default_cq, self._events, self._ev_events = None, deque(), deque()

    def do(self, op, /, **arguments):
        result = getattr(self.card, op)(**arguments)
        if "error" in result:
            raise OSError(errno.EINVAL if result["error"] == "refused" else errno.EOPNOTSUPP, result["message"])
        return result

    def take_reports(self, result):
        self._completions[self._default_cq] += result.pop("completions", ())
        for event in result.pop("events", ()):
            if event["event"] == "ev_state":
                self._ev_events.append(event)
            elif event["event"] in EVENTS:
                self._events.append(event)
                os.eventfd_write(self.event_descriptor, 1)

    def connect_waiting_qps(self):
        """The reference takes all attributes at once, and verbs give some only on the way to RTS."""
        for qp in self._qps.values():
            if qp["state"] in ("rtr", "rts") and "peer" in qp["attributes"]:
                settings = dict(qp["attributes"])
                del qp["attributes"]["peer"]
                peer = ip_address(settings.pop("peer"))
                dynamic_mpr, no_trim_nack, no_service_time = settings.pop("cap")
                settings |= dict.fromkeys(("trim_nack", "peer_trim_nack"), not no_trim_nack)
                settings |= dict.fromkeys(("service_time", "peer_service_time"), not no_service_time)
                self.do(
                    "connect",
                    qp=qp["name"],
                    peer_qpn=settings.pop("peer_qpn"),
                    encapsulation="ipv4" if peer.ipv4_mapped else "ipv6",
                    paths=[{"port": 0, "mac": self.peer_mac, "ip": str(peer.ipv4_mapped or peer)}],
                    settings=settings | {"dynamic_mpr": bool(dynamic_mpr)},
                    state=qp["state"],
                )

    def _new(self):
        self.alive.add(handle := next(self._handles))
        return handle

    def limits(self):
        parameters = self.card.hello()["profiles"][0]["parameters"]
        return [parameters[name] for name in ("max_wimm", "max_mpr", "max_evs")]

    def gids(self):
        return [*ip_address(f"::ffff:{self.port['ipv4']}").packed, *ip_address(self.port["ipv6"]).packed]

    def alloc_pd(self):
        return [self._new()]

    def free(self, handle):
        self.alive.discard(handle)

    def reg_mr(self, pd, start, length, access):
        lkey, rights = self._new(), [name for bit, name in RIGHTS.items() if access & bit]
        # The card works on the agent's own memory.
        memory = memoryview((ctypes.c_char * length).from_address(start)).cast("B")
        self.card._host.memory._buffers[str(lkey)], self._starts[lkey] = (start, memory), start
        place = {"region": str(lkey), "buffer": str(lkey), "offset": 0, "length": length}
        return [lkey, self.do("register", **place, access=rights, pd=pd)["rkey"]]

    def dereg_mr(self, lkey):
        self.do("deregister", region=str(lkey))
        self.free(lkey)

    def create_cq(self, depth):
        if depth > DEEPEST_NAMED_CQ:
            self._default_cq = next(self._handles)
            return [self._default_cq]
        self.do("create_cq", cq=str(cq := self._new()), depth=depth)
        return [cq]

    def poll_cq(self, cq):
        if cq != self._default_cq:
            self._completions[cq] += self.do("poll_cq", cq=str(cq))["completions"]
        done = self._next(self._completions[cq])
        status = STATUSES.get(done["status"], GENERAL_ERROR)
        return [done["id"], status, done["queue"] == "recv", done.get("length", 0), done.get("immediate", 0)]

    def create_qp(self, pd, send_cq, recv_cq):
        name = str(self._new())
        cqs = {key: str(cq) for key, cq in {"send_cq": send_cq, "recv_cq": recv_cq}.items() if cq != self._default_cq}
        qpn = self.do("create_qp", qp=name, pd=pd, **cqs)["qpn"]
        self._qps[qpn] = {"name": name, "state": "reset", "attributes": {}}
        return [qpn]

    def destroy_qp(self, qpn):
        self.do("destroy_qp", qp=(name := self._qps.pop(qpn)["name"]))
        self.free(int(name))

    def modify_qp(self, qpn, number, attributes):
        qp, state, now = self._qps[qpn], STATES[number], self._qps[qpn]["state"]
        if state not in ("reset", "error") and STATES.index(now) != number - 1 and (now, state) != ("init", "init"):
            raise OSError(errno.EINVAL, "no such transition")
        if state in ("reset", "error") or (state == "rts" and "peer" not in qp["attributes"]):
            self.do("set_state", qp=qp["name"], state=state)
        qp["state"], qp["attributes"] = state, {} if state == "reset" else qp["attributes"] | attributes
        if state == "rts":
            self.connect_waiting_qps()

    def query_qp(self, qpn):
        in_error = self.do("query_qp", qp=self._qps[qpn]["name"])["state"] == "error"
        return [STATES.index("error" if in_error else self._qps[qpn]["state"])]

    def post_send(self, qpn, wr_id, entry, bits, operands):
        lkey, address, length = entry
        local = {"region": str(lkey), "offset": address - self._starts[lkey], "length": length} if length else None
        flags = {"fence": bits & FENCE, "solicited": bits & SOLICITED, "unsignalled": not bits & SIGNALLED}
        work = {"id": wr_id, "opcode": "write_imm" if "immediate" in operands else "write", "local": local}
        self.do("post_send", qp=self._qps[qpn]["name"], flags=filter(flags.get, flags), **work, **operands)

    def post_recv(self, qpn, wr_id):
        self.do("post_recv", qp=self._qps[qpn]["name"], id=wr_id)

    def next_event(self):
        event = self._next(self._events)
        os.eventfd_read(self.event_descriptor)
        qpn = next((qpn for qpn, qp in self._qps.items() if qp["name"] == event.get("qp")), 0)
        return [EVENTS[event["event"]], qpn or int(event.get("cq", 0))]

    def _next(self, queue):
        if not queue:
            raise OSError(errno.EAGAIN, "nothing is waiting")
        return queue.popleft()

    def _control(self, call, **arguments):
        return self.do("control", call=call, arguments=arguments)

    def _moved(self, kind, number, state, members):
        """A profile as it would be. mrc_ctl.h lets it move only to a neighbouring state."""
        if abs(self.profiles[kind, number]["state"] - state) > 1:
            raise OSError(errno.EINVAL, "no such transition")
        return (self.profiles[kind, number] | members if state else {}) | {"state": state}

    def modify_port(self, port, enabled):
        self._control("set_port_state", port=port - 1, state="good" if enabled else "denied")

    def modify_format(self, number, state, members):
        self.profiles["format", number] = self._moved("format", number, state, members)

    def modify_ev_profile(self, number, state, members):
        profile, changes = self._moved("evs", number, state, members), dict(members)
        if "mode" in members:
            changes["format"] = self.profiles["format", members["format"]]["format"]
            profile["evs"] = [[0, 0]] * changes.pop("count") if members["mode"] == "explicit" else []
            changes.pop("count", None)
        if "events" in members:
            changes["events"] = list(itertools.compress(EV_STATES, members["events"]))
        self._control("modify_ev_profile", profile=number, state=PROFILE_STATES[state], **changes)
        self.profiles["evs", number] = profile

    def replace_ev(self, number, old, new):
        evs = self.profiles["evs", number]["evs"]
        if old != [0, 0]:
            self._control("replace_ev", profile=number, ev=_ev(old), new=_ev(new))
            return
        evs[evs.index(old)] = new
        if old not in evs:
            self._control("modify_ev_profile", profile=number, state="offline", evs=list(map(_ev, evs)))

    def deny_ev(self, number, ev, denied):
        self._control("set_ev_state", profile=number, ev=_ev(ev), state="denied" if denied else "good")

    def query_ev_profile(self, number):
        profile = self._control("query_ev_profile", profile=number)
        return [
            PROFILE_STATES.index(profile["state"]),
            len(profile["evs"]),
            *itertools.chain(*map(_numbers, profile["evs"])),
        ]

    def modify_cc_profile(self, number, state, config):
        profile = self._moved("cc", number, state, {})
        self._control(
            "modify_cc_profile", profile=number, state=PROFILE_STATES[state], **({"config": config} if config else {})
        )
        self.profiles["cc", number] = profile

    def next_ev_event(self):
        event = self._next(self._ev_events)
        return [event["profile"], *_numbers(event)]


def _ev(port_and_value):
    return {"port": port_and_value[0] - 1, "value": port_and_value[1]}


def _numbers(ev):
    return [ev["port"] + 1, ev["value"], EV_STATES.index(ev["state"])]


class AgentOnTheReference:
    """A device for `--device python:`. The agent, built as a shared library, runs in a thread."""

    def __init__(self):
        self._library = Library()
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int64))(self._answer)
        agent = ctypes.CDLL(os.environ[LIBRARY_VARIABLE])
        ctypes.c_void_p.in_dll(agent, "stand_in_python").value = ctypes.cast(self._callback, ctypes.c_void_p).value
        ctypes.c_int.in_dll(agent, "stand_in_event_descriptor").value = self._library.event_descriptor
        with socket.create_server(("127.0.0.1", 0)) as listener:
            os.environ[CONNECT_VARIABLE] = f"127.0.0.1:{listener.getsockname()[1]}"
            threading.Thread(
                target=agent.main, args=(2, (ctypes.c_char_p * 3)(b"agent", b"stand-in")), daemon=True
            ).start()
            self._agent = TcpDevice(listener.accept()[0], timeout=60)

    def __getattr__(self, op):
        if op.startswith("_"):
            raise AttributeError(op)
        return partial(self._ask_agent, op)

    def hello(self, version=1):
        """What mrc.h cannot tell, such as the first window, comes from the reference, as from a profile file."""
        [profile] = self._ask_agent("hello", version=version)["profiles"]
        [own] = self._library.card.hello()["profiles"]
        profile |= {"parameters": own["parameters"] | profile["parameters"], "interpretations": own["interpretations"]}
        return {"version": 1, "profiles": [profile]}

    def reset(self, **arguments):
        library = self._library
        library.port = arguments["ports"][0]
        result = self._ask_agent("reset", **arguments)
        assert not library.alive, "the agent has left objects behind"
        assert not any(profile["state"] for profile in library.profiles.values()), "the agent has left profiles behind"
        library.card.reset(**arguments)
        return result

    def connect(self, **arguments):
        self._library.peer_mac = arguments["paths"][0]["mac"]
        return self._ask_agent("connect", **arguments)

    def deliver(self, frames):
        self._library.connect_waiting_qps()
        return self._library.card.deliver(frames)

    def advance(self, until):
        result = self._library.card.advance(until)
        if "completions" not in result and "events" not in result:
            return result
        self._library.take_reports(result)
        polled = self._ask_agent("advance", until=0)
        for kind in {"completions", "events"} & polled.keys():
            result[kind] = [item | {"time": result["now"]} for item in polled[kind]]
        return result if result.keys() - {"now", "next"} else self.advance(until)

    def _ask_agent(self, op, /, **arguments):
        return self._agent.exchange([{"op": op, **arguments}])[0]

    def _answer(self, call, answer):
        method, arguments = json.loads(call)
        try:
            numbers = getattr(self._library, method)(*arguments)
        except OSError as error:
            return error.errno
        for place, number in enumerate(numbers or ()):
            answer[place] = number
        return 0
