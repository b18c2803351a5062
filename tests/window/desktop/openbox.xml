<?xml version="1.0" encoding="UTF-8"?>
<!-- No bindings: the usual ones take keys from the program, and open a menu that starts others. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse/>
</openbox_config>
