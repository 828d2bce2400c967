from simplifier.resources.installer import add_resource

TEXT = (
    "El libro nuevo tiene hojas blancas.\nLos libros tienen hojas.\nel gato tiene hambre con Juan\n"
)


def add_file(tmp_path, kind, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return add_resource(kind, "es", path)
