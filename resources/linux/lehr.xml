<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lehr">
    <comment>Lehr project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="lehr"/>
    <glob pattern="*.lehr"/>
  </mime-type>
</mime-info>
