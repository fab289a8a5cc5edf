<IntVectorProperty name="HasTensors" command="GetHasTensors" information_only="1"
  number_of_elements="1" default_values="0">
  <SimpleIntInformationHelper/>
</IntVectorProperty>

<IntVectorProperty name="Tensor6Order" command="SetTensor6Order" number_of_elements="1"
  default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="VTK"/>
    <Entry value="1" text="XDMF"/>
    <Entry value="2" text="Voigt"/>
    <Entry value="3" text="Abaqus"/>
  </EnumerationDomain>
  <Documentation>The order in which the file holds symmetric tensors. VTK is XX, YY, ZZ, XY, YZ, XZ,
    as h5c specifies. XDMF is XX, XY, XZ, YY, YZ, ZZ. Voigt is XX, YY, ZZ, YZ, XZ, XY. Abaqus is XX,
    YY, ZZ, XY, XZ, YZ. Nothing in a file tells them apart, and a wrong order gives wrong stresses.
    The output is always in ParaView's order.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasTensors"
      value="1"/>
  </Hints>
</IntVectorProperty>

<IntVectorProperty name="ExpandTensor6" command="SetExpandTensor6" number_of_elements="1"
  default_values="0" panel_visibility="advanced">
  <BooleanDomain name="bool"/>
  <Documentation>Gives symmetric tensors nine components, row by row, in place of
    six.</Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasTensors"
      value="1"/>
  </Hints>
</IntVectorProperty>
