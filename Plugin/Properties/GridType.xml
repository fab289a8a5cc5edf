<IntVectorProperty name="GridType" command="SetGridType" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Structured"/>
    <Entry value="1" text="Simplest"/>
  </EnumerationDomain>
  <Documentation>Simplest gives an image where the axes are straight and even, and a rectilinear
    grid where they are straight. These need no memory for their points, and volume rendering of an
    image is far faster.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasGrid"
      value="1"/>
  </Hints>
</IntVectorProperty>
