"""The SPIs and keys of a PSP connection (section 4.1)."""

import re

from rdma_conformance.devices.base import Result
from rdma_conformance.errors import DeviceError
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.runner.outcomes import NotJudged

USUAL_SETTINGS = {
    "psp_tx_spi": 0x1001,
    "psp_tx_key": bytes(range(16)).hex(),
    "psp_rx_spi": 0x2002,
    "psp_rx_key": bytes(range(16, 32)).hex(),
}
VERSIONS = {16: (0, 2), 32: (1, 3)}
"""By the bytes of the key: the PSP version with encryption, and that with authentication alone."""

_KEY = re.compile("[0-9a-fA-F]{32}|[0-9a-fA-F]{64}")


def keys_by_spi(settings: Settings) -> dict[int, bytes]:
    return {settings[f"psp_{way}_spi"]: bytes.fromhex(settings[f"psp_{way}_key"]) for way in ("tx", "rx")}


def chosen_by_device(result: Result, settings: Settings) -> Settings:
    """PSP hardware chooses its receive SPI and derives the key from it. Such a device returns both from `connect`."""
    if "psp_rx_spi" not in result and "psp_rx_key" not in result:
        return {}
    spi, key = result.get("psp_rx_spi"), result.get("psp_rx_key")
    if type(spi) is not int or not 0 <= spi < 1 << 32 or not isinstance(key, str) or not _KEY.fullmatch(key):
        raise DeviceError("connect has to return both psp_rx_spi, of 32 bits, and psp_rx_key, 16 or 32 bytes in hex")
    if spi == settings["psp_tx_spi"]:
        raise NotJudged("the device chose the SPI that the suite uses for the other direction")
    return {"psp_rx_spi": spi, "psp_rx_key": key}
