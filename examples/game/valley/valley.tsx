<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Valley" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="../../../fixtures/art/meadow.png" width="128" height="64"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="6" y="6" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index">
   <object id="1" x="6" y="0" width="10" height="16"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="10" height="16"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="6" y="0" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="19" type="Item">
  <properties>
   <property name="kind" value="chest"/>
   <property name="points" type="int" value="10"/>
  </properties>
 </tile>
 <tile id="20" type="Player"/>
 <tile id="22" type="Item">
  <properties>
   <property name="kind" value="key"/>
   <property name="points" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="23" type="Exit"/>
</tileset>
