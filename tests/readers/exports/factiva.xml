<?xml version="1.0" encoding="utf-16"?>
<ppsArticleResponse xmlns="urn:example">
<ppsarticle><article><accessionNo>CPOST00020240314ek3e00014</accessionNo><copyright>(c) 2024 Coast Post</copyright>
<headline><paragraph><hlt>Harbo</hlt>ur reopens after storm</paragraph></headline>
<leadParagraph><paragraph>The harbour reopened on Monday after a week of repairs to the wall that the storm broke in the night.</paragraph></leadParagraph>
<publicationDate><date>2024-03-14</date></publicationDate><sourceName>Coast Post</sourceName>
<tailParagraphs><paragraph>IN THE END, the mayor said, it cost less than the council had feared when the café was flooded.</paragraph></tailParagraphs></article></ppsarticle>
<ppsarticle><article><accessionNo>CPOST00020240314ek3e00015</accessionNo><copyright>(c) 2024 Coast Post</copyright>
<headline><paragraph><hlt>March</hlt> 1, 1999</paragraph></headline>
<leadParagraph><paragraph>The date is carved above the door of the old customs house, which was sold at auction on Tuesday.</paragraph></leadParagraph>
<publicationDate><date>2024-03-15</date></publicationDate><sourceName>Coast Post</sourceName>
<tailParagraphs><paragraph>LONDON: Its buyer plans to open a museum of the fishing fleet there before the summer.</paragraph></tailParagraphs></article></ppsarticle>
</ppsArticleResponse>
