"""Shows members made with `caching.cached` as the attributes that they are."""

import griffe


class Cached(griffe.Extension):
    def on_function_instance(self, *, func: griffe.Function, **_: object) -> None:
        if func.parent and any(d.callable_path.endswith("caching.cached") for d in func.decorators):
            attribute = griffe.Attribute(
                func.name, annotation=func.returns, docstring=func.docstring, lineno=func.lineno
            )
            func.parent.set_member(func.name, attribute)
