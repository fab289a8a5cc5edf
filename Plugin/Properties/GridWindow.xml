<StringVectorProperty name="FullSize" command="GetFullSize" information_only="1"
  number_of_elements="1" default_values="" panel_visibility="default">
  <SimpleStringInformationHelper/>
  <Documentation>The points of the grid in the files, before VOI and Stride, and their first indices
    unless those are 0.</Documentation>
</StringVectorProperty>

<IntVectorProperty name="VOI" label="VOI" command="SetVOI" number_of_elements="6"
  default_values="0 -1 0 -1 0 -1">
  <Documentation>The lowest and highest of the file's point indices to read along x, y and z. They
    are clipped to the grid. 0 and -1 stand for a whole axis.</Documentation>
</IntVectorProperty>

<IntVectorProperty name="Stride" command="SetStride" number_of_elements="3" default_values="1 1 1">
  <IntRangeDomain name="range" min="1 1 1"/>
  <Documentation>Reads every nth point along x, y and z, from the low corner of the VOI. A cell has
    the value of the file's cell at its lowest corner.</Documentation>
</IntVectorProperty>

<PropertyGroup label="Part of the Grid">
  <Property name="FullSize"/>
  <Property name="VOI"/>
  <Property name="Stride"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasGrid"
      value="1"/>
  </Hints>
</PropertyGroup>
