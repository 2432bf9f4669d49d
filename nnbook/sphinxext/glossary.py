"""The glossary: each term with its meaning, its translations and its section."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from nnbook.sphinxext.places import Places
from nnbook.sphinxext.terms import in_language, needed_terms


class Glossary(SphinxDirective):
    """Sphinx's own glossary, filled from the file of terms."""

    def run(self) -> list[nodes.Node]:
        terms = needed_terms(self.env)
        entries = "\n\n".join(f"{term.name}\n  {term.definition}" for term in terms)
        glossary = self.parse_text_to_nodes(f"```{{glossary}}\n{entries}\n```")
        definitions = list(glossary[0].findall(nodes.definition))
        for term, definition in zip(terms, definitions, strict=True):
            line = nodes.paragraph(classes=["translations"])
            for language, text in term.translations.items():
                code = nodes.inline("", f"{language.upper()}\xa0", classes=["language"])
                line += [code, in_language(text, language), nodes.Text(" · ")]
            line += Places(term=term.name)
            definition += line
        return glossary
