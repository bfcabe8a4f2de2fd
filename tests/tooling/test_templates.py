from django.template.loader import render_to_string


def test_a_variable_that_is_only_tested_is_still_missed(missing_variables):
    render_to_string("groups/error.html", {"error": ""})
    assert not missing_variables
    render_to_string("groups/error.html")
    assert missing_variables.pop() == "groups/error.html has no variable error"
