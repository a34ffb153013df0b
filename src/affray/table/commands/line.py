"""The reader of a typed command lies in files/, since a sheet's list is read with it too."""

from affray.files.line import Line

__all__ = ["Line"]
