"""The smallest driver: a request is an expression, in which `ask` leads to the grader."""


def evaluate(namespace, request, ask):
    try:
        return eval(request, namespace, {"ask": ask})
    except BaseException as error:
        return type(error).__name__
