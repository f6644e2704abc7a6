site_name: Fewest
site_dir: build/site
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
nav:
  - index.md
  - tutorial.md
  - Puzzles: [ladders.md, tiles.md, blocks.md, permutations.md, own-puzzles.md]
  - Tools: [page.md, engine.md, comparing.md]
  - Reference: [api.md, glossary.md, performance.md, formats.md, limits.md, architecture.md]
