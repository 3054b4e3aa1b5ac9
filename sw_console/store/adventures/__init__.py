"""Adventures: folders of Markdown with scenario files, read into a notebook and written out from one."""
