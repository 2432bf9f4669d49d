"""What needs IPython: interactive figures, source listings and tables."""

# Set by the Sphinx extension, and inherited by the kernels that the build starts.
STATIC_PAGE = "NNBOOK_STATIC_PAGE"
