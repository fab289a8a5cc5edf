<StringVectorProperty name="PointArraysInfo" command="GetPointDataArraySelection"
  information_only="1" si_class="vtkSIDataArraySelectionProperty"
  number_of_elements_per_command="2"/>
<StringVectorProperty name="PointArrays" information_property="PointArraysInfo"
  command="GetPointDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
  repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
  element_types="2 0">
  <ArraySelectionDomain name="array_list">
    <RequiredProperties>
      <Property name="PointArraysInfo" function="ArrayList"/>
    </RequiredProperties>
  </ArraySelectionDomain>
  <Documentation>The point arrays to read. Derived ones are off until they are
    selected.</Documentation>
  <Hints>
    <ArraySelectionWidget icon_type="point"/>
  </Hints>
</StringVectorProperty>
