<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="sys-352e-adc2-7639-d6a9" name="A sample for 10th edition">
  <costTypes><costType id="points" name="pts"/></costTypes>
  <categoryEntries>
    <categoryEntry id="infantry" name="Infantry"/>
    <categoryEntry id="vehicle" name="Vehicle"/>
    <categoryEntry id="character" name="Character"/>
  </categoryEntries>
</gameSystem>
