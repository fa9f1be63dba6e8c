"""Certificates that no tree is better. docs/certificates.md has the format and the rules."""
