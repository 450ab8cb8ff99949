<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1">
<context>
    <name>Cart</name>
    <message>
        <source>&amp;Open</source>
        <comment>verb</comment>
        <translation>Ö&amp;ffnen</translation>
    </message>
    <message numerus="yes">
        <source>%n parcel(s)</source>
        <translation type="unfinished">
            <numerusform>%n Paket</numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>Pay</source>
        <translation type="unfinished"/>
    </message>
    <message>
        <source>Back</source>
    </message>
    <message>
        <source>Trolley</source>
        <translation type="vanished">Wagen</translation>
    </message>
</context>
</TS>
