"""What stands for the e-mail address of a commit's author, which is never stored."""

import hmac


def address_key(secret: bytes, address: str) -> str:
    """The same for one address in all of a workspace's repositories, whatever its case."""
    text = address.strip().lower().encode(errors="surrogateescape")
    return f"git:{hmac.digest(secret, text, 'sha256').hex()[:16]}"
