"""A job object, which does on Windows what a process group does elsewhere."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

EXTENDED_LIMITS, KILL_ON_JOB_CLOSE = 9, 0x2000


class _Limits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_sizes", c_size_t * 2),
        ("process_limit", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


def end_descendants_with_this_process() -> None:
    """Join a job that kills its members when its one handle closes, which this process holds."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = c_void_p
        job, limits = (
            c_void_p(kernel.CreateJobObjectW(None, None)),
            _Limits(flags=KILL_ON_JOB_CLOSE),
        )
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, ctypes.byref(limits), size)
        kernel.AssignProcessToJobObject(job, c_void_p(kernel.GetCurrentProcess()))
