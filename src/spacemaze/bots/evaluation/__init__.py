"""From a position to its value: features, the network and its weights."""
