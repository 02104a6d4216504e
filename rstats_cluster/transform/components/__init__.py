"""Principal components: `prcomp` and `princomp`."""
