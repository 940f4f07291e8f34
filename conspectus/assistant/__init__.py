"""An optional language model as sub-editor: it chooses among numbered candidates, and proposes headings."""
