"""Starts Jupyter kernels of the running interpreter, on connections that nobody else can read."""

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from traitlets import default

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class ThisInterpreter(AsyncKernelManager):
    """With no folder of kernels to search, "python3" can only mean `sys.executable`."""

    @default("kernel_spec_manager")
    def _without_installed_kernels(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])

    @default("transport_encryption")
    def _encrypted(self) -> str:
        return "required"
