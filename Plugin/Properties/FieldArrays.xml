<StringVectorProperty name="FieldArraysInfo" command="GetFieldDataArraySelection"
  information_only="1" si_class="vtkSIDataArraySelectionProperty"
  number_of_elements_per_command="2"/>
<StringVectorProperty name="FieldArrays" information_property="FieldArraysInfo"
  command="GetFieldDataArraySelection" si_class="vtkSIDataArraySelectionProperty"
  repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
  element_types="2 0">
  <ArraySelectionDomain name="array_list">
    <RequiredProperties>
      <Property name="FieldArraysInfo" function="ArrayList"/>
    </RequiredProperties>
  </ArraySelectionDomain>
  <Documentation>The field arrays to read.</Documentation>
  <Hints>
    <ArraySelectionWidget icon_type="field"/>
  </Hints>
</StringVectorProperty>
