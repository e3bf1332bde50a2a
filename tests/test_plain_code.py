"""Two habits that make code short and hard to read, for which ruff has no rule."""

import ast

from support.commands import ROOT


def is_nested_conditional(node):
    inner = (child for child in ast.walk(node) if child is not node)
    return isinstance(node, ast.IfExp) and any(isinstance(child, ast.IfExp) for child in inner)


def is_times_a_truth_value(node):
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Mult):
        return False
    is_bool_call = isinstance(node.right, ast.Call) and ast.unparse(node.right.func) == "bool"
    is_negation = isinstance(node.right, ast.UnaryOp) and isinstance(node.right.op, ast.Not)
    return is_bool_call or is_negation or isinstance(node.right, ast.Compare)


def test_the_source_has_no_nested_conditional_and_no_text_times_a_truth_value():
    offenders = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (ROOT / "tui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.IfExp | ast.BinOp)
        and (is_nested_conditional(node) or is_times_a_truth_value(node))
    ]
    assert offenders == []
