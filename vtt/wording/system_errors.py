"""Why a file could not be read or written, in the language in use. The system says so in English."""

import errno

from vtt.wording.language import N_, _

_REASONS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Permission denied"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EDQUOT: N_("No space left on device"),
    errno.EISDIR: N_("It is a folder"),
    errno.ENOTDIR: N_("A part of its path is a file, not a folder"),
    errno.EEXIST: N_("A file of that name is in the way"),
    errno.EROFS: N_("The disk is read-only"),
    errno.EBUSY: N_("Another program is using it"),
    errno.EFBIG: N_("It is too large for this disk"),
    errno.EIO: N_("Input/output error"),
    errno.ELOOP: N_("Its links make a loop"),
    errno.EPIPE: N_("Nothing reads it any more"),
}


def os_error_text(error: OSError) -> str:
    """The reason for an `OSError`, translated.

    A rare one keeps the system's own words, which can be searched for.
    """
    if known := _REASONS.get(error.errno or 0):
        return _(known)
    return _("System error “{reason}”", reason=error.strerror or error)
