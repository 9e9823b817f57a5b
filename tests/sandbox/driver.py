"""The smallest driver: a request is an expression, in which `ask` leads to the grader."""


def evaluate(namespace, request, ask):
    namespace["ask"] = ask
    try:
        return eval(request, namespace)
    except BaseException as error:
        return type(error).__name__
