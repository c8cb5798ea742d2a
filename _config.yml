title: Logistic Regression, Derived Twice
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", _build, benchmarks, docs, lib, notebooks, tests]

execute:
  # `logitbook build` replaces this with a cache that knows when lib/ has changed.
  execute_notebooks: force
  timeout: 600
  stderr_output: warn

parse:
  # Only what JupyterLab also renders, and the colon fences that the export converts.
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

repository:
  # Such as https://github.com/OWNER/NAME. It adds the repository and Binder links to each page,
  # and the notebooks then say how to install the package from there.
  url: ""

sphinx:
  extra_extensions: [logitbook.publishing.sphinx]
  config:
    language: en
    nitpicky: true
    logitbook_paths: {in-one-hour: The one-hour path} # headings of the Welcome page, and their names
    myst_heading_anchors: 3
    myst_update_mathjax: false # book/_static/math.js configures MathJax
    html_static_path: [book/_static]
    html_css_files: [fonts.css, book.css, admonitions.css, cells.css, lookup.css, paper.css]
    html_js_files: [math.js, place.js, scrolling.js, paper.js, theme.js, download.js]
    html_favicon: book/_static/favicon.svg
    html_copy_source: false
    html_use_index: false
    html_show_copyright: false
    html_context: {default_mode: auto}
    html_theme_options:
      home_page_in_toc: true
      navbar_persistent: []
      search_bar_text: Search the book
      toc_title: On this page
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: []
      pygments_dark_style: github-dark
    nb_code_prompt_show: code
    nb_code_prompt_hide: hide code
    nb_merge_streams: true
    # Show a widget's self-contained HTML, not the view that needs scripts from a CDN.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
