"""Registers the features that belong to no paper."""

from spacy_arsum import Factories, hookimpl
from spacy_arsum.features import form, position, salience


@hookimpl
def arsum_features() -> Factories:
    return {
        "arsum.lead.v1": position.Lead,
        "arsum.opens_section.v1": position.OpensSection,
        "arsum.long_document.v1": position.LongDocument,
        "arsum.edited_document.v1": position.EditedDocument,
        "arsum.typicality.v1": salience.Typicality,
        "arsum.shared_terms.v1": salience.SharedTerms,
        "arsum.introduces.v1": salience.Introduces,
        "arsum.title_terms.v1": salience.TitleTerms,
        "arsum.log_length.v1": form.LogLength,
        "arsum.tag_share.v1": form.TagShare,
        "arsum.definition.v1": form.Definition,
        "arsum.continues.v1": form.Continues,
    }
