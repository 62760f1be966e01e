"""Text that cites repositories, and what their hosts say of them."""
