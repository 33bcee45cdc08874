"""The Saber key encapsulation mechanism."""
