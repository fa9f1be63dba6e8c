import pytest

from mutants.grafting import graft, read_mutations

MUTATIONS = read_mutations()


@pytest.mark.parametrize("module", sorted({mutation.module for mutation in MUTATIONS}))
def test_each_mutation_matches_the_source_exactly_once(module):
    """If this fails, a rule of the search was rewritten: break it anew in mutations.toml."""
    source = graft(module, MUTATIONS)
    compile(source, module, "exec")
    assert source.count("mutation() ==") == sum(m.module == module for m in MUTATIONS)


@pytest.mark.parametrize(("old", "places"), [("no such text", "0"), ("t", "[1-9][0-9]+")])
def test_a_mutation_that_matches_nowhere_or_often_is_refused(old, places):
    with pytest.raises(LookupError, match=f": {places} places"):
        graft("bounds", [MUTATIONS[0]._replace(module="bounds", old=old)])
