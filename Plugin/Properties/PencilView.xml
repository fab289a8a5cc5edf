<IntVectorProperty name="IsCurved" command="GetIsCurved" information_only="1"
  number_of_elements="1" default_values="0">
  <SimpleIntInformationHelper/>
  <Documentation>Whether the run is drawn as a cylinder or a sphere.</Documentation>
</IntVectorProperty>

<IntVectorProperty name="CoordinateSystem" command="SetCoordinateSystem"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Auto"/>
    <Entry value="1" text="Cartesian"/>
    <Entry value="2" text="Cylindrical"/>
    <Entry value="3" text="Spherical"/>
  </EnumerationDomain>
  <Documentation>The run's coordinates. Auto reads them from param.nml. Cartesian shows any run's
    points and vectors as they are stored.</Documentation>
</IntVectorProperty>

<IntVectorProperty name="Basis" command="SetBasis" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Cartesian"/>
    <Entry value="1" text="Local"/>
  </EnumerationDomain>
  <Documentation>Local leaves vectors and tensors on the run's own directions, so that X is the
    radial component, while the points keep their true shape. Glyphs and streamlines need
    Cartesian.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="IsCurved" value="1"/>
  </Hints>
</IntVectorProperty>

<IntVectorProperty name="Centering" command="SetCentering" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Points"/>
    <Entry value="1" text="Cells"/>
  </EnumerationDomain>
  <Documentation>Cells makes each stored value that of a cell. The cells then fill the run's whole
    box, periodic axes included, which makes volumes and integrals right.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasGrid" value="1"/>
  </Hints>
</IntVectorProperty>

<IntVectorProperty name="CloseSeam" command="SetCloseSeam" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>Where the azimuth is a full circle, repeats its first plane at its end, so that
    there is no gap. Statistics count the plane once.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="IsCurved" value="1"/>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasGrid" value="1"/>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Centering"
      value="0"/>
  </Hints>
</IntVectorProperty>
