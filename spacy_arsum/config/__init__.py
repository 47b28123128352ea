"""From names to objects: plugins, config blocks, presets and fitted weights."""
